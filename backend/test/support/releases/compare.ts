// Compares a release's public interfaces with today's. Each function gives one line for each break.
import { schemaComparison } from './compare-schemas';

/** Runs `compare` on each entry that is in both, and reports those that only `before` has. */
const compareEach = (before, after, label, compare) =>
  Object.entries(before ?? {}).flatMap(([key, value]) =>
    after?.[key] ? compare(value, after[key], label(key)) : `${label(key)} is gone`,
  );

const routesOf = ({ paths }) =>
  Object.fromEntries(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, route]) => [`${method.toUpperCase()} ${path}`, route]),
    ),
  );

/** A route's parameters as one object schema, with fields such as `query.previous`. */
function parameterSchema({ parameters = [] }) {
  const nameOf = (parameter) => `${parameter.in}.${parameter.name}`;
  return {
    type: 'object',
    properties: Object.fromEntries(parameters.map((parameter) => [nameOf(parameter), parameter.schema])),
    required: parameters.filter(({ required }) => required).map(nameOf),
  };
}

export function apiBreaks(released, current) {
  const documents = { before: released, after: current };
  const [request, answer] = ['request', 'answer'].map((direction) => schemaComparison(direction, documents));
  const compareBodies = (compare, before, after, where) =>
    compareEach(
      before?.content,
      after?.content,
      (type) => `${where} ${type}`,
      (old, now) => compare(old.schema, now.schema, where),
    );
  return compareEach(routesOf(released), routesOf(current), String, (before, after, route) => [
    ...(before['x-access'] === after['x-access'] ? [] : [`${route} demands other access`]),
    ...request(parameterSchema(before), parameterSchema(after), `${route} parameters`),
    ...(after.requestBody?.required && !before.requestBody?.required
      ? [`${route} body is newly required`]
      : []),
    ...compareBodies(request, before.requestBody, after.requestBody, `${route} body`),
    ...compareEach(
      before.responses,
      after.responses,
      (status) => `${route} ${status}`,
      (old, now, where) => compareBodies(answer, old, now, where),
    ),
  ]);
}

/** The schema of each served version, by a name such as `notebooks.kubeflow.org/v1`. */
export const crdSchemas = (crds) =>
  Object.fromEntries(
    crds.flatMap(({ metadata, spec }) =>
      spec.versions
        .filter(({ served }) => served)
        .map(({ name, schema }) => [`${metadata.name}/${name}`, schema.openAPIV3Schema]),
    ),
  );

/** Takes two results of `crdSchemas`. An object that could be stored must still be accepted, whole. */
export const crdBreaks = (released, current) =>
  compareEach(released, current, String, schemaComparison('request'));

/** Takes two results of `readFlags`. */
export const flagBreaks = (released, current) =>
  compareEach(released, current, String, (flagsBefore, flagsAfter, command) =>
    compareEach(
      flagsBefore,
      flagsAfter,
      (flag) => `${command} ${flag}`,
      (before, after, flag) =>
        [
          before.takesValue !== after.takesValue && 'differs in whether it takes a value',
          before.env && before.env !== after.env && 'has another variable',
          before.default && before.default !== after.default && 'has another default',
          after.choices &&
            !before.choices?.every((choice) => after.choices.includes(choice)) &&
            'accepts fewer values',
        ].flatMap((change) => (change ? `${flag} ${change}` : [])),
    ),
  );
