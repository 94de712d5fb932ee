// Checks JSON against a tree of rules. Kubeflow's CRDs accept almost any spec, so Slipway checks the types itself.

export type Rule =
  | { type: 'scalar'; expected: string; accepts: (value: unknown) => boolean }
  | { type: 'list' | 'map'; of: Rule }
  | { type: 'object'; fields: Record<string, Rule>; required: string[] }
  /** `why` completes the phrase "which …". `of` is the type of the value, if Slipway reads it. */
  | { type: 'refused'; why: string; isHarmless: (value: unknown) => boolean; of?: Rule };

export const scalar = (expected: string, accepts: (value: unknown) => boolean): Rule => ({
  type: 'scalar',
  expected,
  accepts,
});
export const text = scalar('text', (value) => typeof value === 'string');
export const integer = scalar('a whole number', Number.isInteger);
export const boolean = scalar('true or false', (value) => typeof value === 'boolean');
export const list = (of: Rule): Rule => ({ type: 'list', of });
export const map = (of: Rule): Rule => ({ type: 'map', of });
/** List a field as `required` if Slipway's own code relies on it. */
export const object = (fields: Record<string, Rule>, ...required: string[]): Rule => ({
  type: 'object',
  fields,
  required,
});

const isEmpty = (value: unknown) => !value || (typeof value === 'object' && Object.keys(value).length === 0);

/** A field that only admins can allow. False, 0 and empty values mean that it is not set. */
export const refused = (
  why: string,
  isHarmless: (value: unknown) => boolean = () => false,
  of?: Rule,
): Rule => ({
  type: 'refused',
  why,
  isHarmless: (value) => isEmpty(value) || isHarmless(value),
  of,
});

export interface FieldProblem {
  type: 'malformed' | 'refused' | 'null';
  path: (string | number)[];
  value: unknown;
  why: string;
}

/** Like `refused`, for a field whose empty value means something. */
export const alwaysRefused = (why: string): Rule => ({ type: 'refused', why, isHarmless: () => false });

const UNKNOWN_FIELD = alwaysRefused('is not a field that Slipway knows');

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Returns a copy without the values that have the wrong type, and without nulls, which Kubernetes takes as not set. */
export function checkFields(
  rule: Rule,
  value: unknown,
  problems: FieldProblem[],
  path: FieldProblem['path'] = [],
): unknown {
  const malformed = (expected: string) =>
    void problems.push({ type: 'malformed', path, value, why: `is not ${expected}` });
  if (rule.type === 'scalar') return rule.accepts(value) ? value : malformed(rule.expected);
  if (rule.type === 'refused') {
    const checked = rule.of ? checkFields(rule.of, value, problems, path) : value;
    if (checked !== undefined && !rule.isHarmless(checked))
      problems.push({ type: 'refused', path, value, why: rule.why });
    return checked;
  }
  if (rule.type === 'list')
    return Array.isArray(value)
      ? value
          .map((item, index) => checkFields(rule.of, item, problems, [...path, index]))
          .filter((item) => item !== undefined)
      : malformed('a list');
  if (!isObject(value)) return malformed('an object');
  const checked: [string, unknown][] = [];
  for (const [key, field] of Object.entries(value)) {
    if (field === null) problems.push({ type: 'null', path: [...path, key], value: field, why: 'is null' });
    if (field === null || field === undefined) continue;
    const fieldRule =
      rule.type !== 'object' ? rule.of : Object.hasOwn(rule.fields, key) ? rule.fields[key] : undefined;
    const result = checkFields(fieldRule ?? UNKNOWN_FIELD, field, problems, [...path, key]);
    if (result !== undefined) checked.push([key, result]);
  }
  const missing =
    rule.type === 'object' && rule.required.find((field) => !checked.some(([key]) => key === field));
  return missing ? malformed(`complete without ${missing}`) : Object.fromEntries(checked);
}

const formatPath = (path: FieldProblem['path']) =>
  path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step))
    .join('');

/** Returns a function that reads a resource's spec safely, and says what is wrong with it. */
export function specReader<Spec extends object>(rule: Rule) {
  const wellTyped = new WeakSet<Spec>();
  return (spec: Spec | undefined): { spec?: Spec; error?: string } => {
    if (!spec || wellTyped.has(spec)) return { spec };
    const problems: FieldProblem[] = [];
    const checked = checkFields(rule, spec, problems, ['spec']) as Spec | undefined;
    const first = problems.find(({ type }) => type === 'malformed');
    if (first) return { spec: checked, error: `${formatPath(first.path)} ${first.why}.` };
    if (problems.some(({ type }) => type === 'null')) return { spec: checked };
    wellTyped.add(spec);
    return { spec };
  };
}
