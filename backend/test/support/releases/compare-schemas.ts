// Finds the changes of a JSON Schema that would break a client that was written against the old one.
import { isDeepStrictEqual } from 'node:util';

/** Answer fields whose values are fixed. Any other enum in an answer may grow. */
const FIXED_ENUMS = /\.(state|reason)$/;

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
/** Rules that cannot be ranked, so any new or different one counts as stricter. */
const OTHER_RULES = [
  'pattern',
  'format',
  'multipleOf',
  'uniqueItems',
  'allOf',
  'not',
  'x-kubernetes-validations',
  'x-kubernetes-list-map-keys',
];

/** The schema as a list of alternatives, each with one type. The type `any` stands for a schema that names none. */
function alternatives(schema, document) {
  if (schema === undefined || schema === true) return [{ type: 'any' }];
  if (schema === false) return [];
  const { $ref, anyOf, oneOf, nullable, const: constant, ...rest } = schema;
  if ($ref) {
    const keys = $ref.split('/').slice(1);
    const target = keys.reduce((parent, key) => parent[key], document);
    return alternatives({ ...target, ...rest }, document);
  }
  const choices = anyOf ?? oneOf;
  if (choices) return choices.flatMap((choice) => alternatives({ ...rest, ...choice }, document));
  if (constant !== undefined) rest.enum = [constant];
  const types = [rest.type ?? 'any', nullable ? 'null' : []].flat();
  return types.map((type) => (type === 'null' ? { type } : { ...rest, type }));
}

const includesType = (wide, narrow) =>
  wide === narrow || wide === 'any' || (wide === 'number' && narrow === 'integer');

const addedValues = (from, to) => to.filter((value) => !from.includes(value));

function stricterRules(before, after) {
  const found = [
    ...LOWER_BOUNDS.filter((rule) => after[rule] > (before[rule] ?? -Infinity)),
    ...UPPER_BOUNDS.filter((rule) => after[rule] < (before[rule] ?? Infinity)),
    ...OTHER_RULES.filter((rule) => after[rule] && !isDeepStrictEqual(before[rule], after[rule])),
  ].map((rule) => `has a stricter ${rule}`);
  if (after.enum && (!before.enum || addedValues(after.enum, before.enum).length > 0))
    found.push('accepts fewer values');
  if ('default' in before && !isDeepStrictEqual(before.default, after.default))
    found.push('has another default');
  const keepsUnknown = 'x-kubernetes-preserve-unknown-fields';
  if (before[keepsUnknown] && !after[keepsUnknown]) found.push('drops unknown fields');
  return found;
}

/**
 * Returns the comparison of two schemas, which gives one line for each break. A `request` schema must still accept
 * what it accepted, and an `answer` schema must still promise what it promised. `$ref` is looked up in `documents`.
 */
export function schemaComparison(direction, documents = {}) {
  const isRequest = direction === 'request';

  function compareFields(before, after, path) {
    const [wasRequired, isRequired] = [before.required ?? [], after.required ?? []];
    const changed = isRequest
      ? addedValues(wasRequired, isRequired).map((name) => `${path}.${name} is newly required`)
      : addedValues(isRequired, wasRequired)
          .filter((name) => after.properties?.[name])
          .map((name) => `${path}.${name} became optional`);
    const fields = Object.entries(before.properties ?? {}).flatMap(([name, field]) =>
      after.properties?.[name]
        ? compare(field, after.properties[name], `${path}.${name}`)
        : `${path}.${name} is gone`,
    );
    return [...changed, ...fields];
  }

  function compareAlternatives(before, after, path) {
    const found = isRequest ? stricterRules(before, after) : [];
    if (!isRequest && before.enum && FIXED_ENUMS.test(path))
      if (!after.enum || addedValues(before.enum, after.enum).length > 0) found.push('has new values');
    // An answer that had a closed set of fields may gain more.
    const valuesMatter = isRequest || before.additionalProperties !== false;
    const nested = (keyword, suffix) =>
      before[keyword] === undefined && after[keyword] === undefined
        ? []
        : compare(before[keyword], after[keyword], path + suffix);
    return [
      ...found.map((change) => `${path} ${change}`),
      ...compareFields(before, after, path),
      ...nested('items', '[]'),
      ...(valuesMatter ? nested('additionalProperties', '.*') : []),
      ...(isRequest && after.propertyNames
        ? compare(before.propertyNames ?? { type: 'string' }, after.propertyNames, `${path} (keys)`)
        : []),
    ];
  }

  function compare(beforeSchema, afterSchema, path) {
    const before = alternatives(beforeSchema, documents.before);
    const after = alternatives(afterSchema, documents.after);
    // Whatever may be sent must fit an alternative on the side that reads it.
    const [sent, read] = isRequest ? [before, after] : [after, before];
    return sent.flatMap((one) => {
      const results = read
        .filter(({ type }) => includesType(type, one.type))
        .map((other) =>
          isRequest ? compareAlternatives(one, other, path) : compareAlternatives(other, one, path),
        );
      if (results.length > 0) return results.sort((a, b) => a.length - b.length)[0];
      return `${path} ${isRequest ? 'no longer accepts' : 'may now be'} ${one.type}`;
    });
  }
  return compare;
}
