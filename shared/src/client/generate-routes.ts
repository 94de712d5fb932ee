// Turns the server's OpenAPI document into api-routes.generated.ts. backend/test/api/api-types.test.ts runs it.
// Descriptions and limits are dropped and everything is sorted, so the output changes only when a type does.

interface Schema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

type Content = Record<string, { schema: Schema } | undefined>;

interface Operation {
  parameters?: { in: string; name: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

/** Gives the chance to write a reference in place of a type that is already declared. */
type Abbreviate = (schema: Schema) => string | undefined;

const HEADER = `// Generated from /api/v1/openapi.json. Do not edit; run \`npx vitest run api-types --update\`.\n\n`;
const PRIMITIVES = ['string', 'number', 'boolean', 'null'];

const sorted = <T>(entries: [string, T][]) => entries.sort(([a], [b]) => (a < b ? -1 : 1));

const alternativesOf = (schema: Schema): Schema[] | undefined =>
  Array.isArray(schema.type)
    ? schema.type.map((type) => ({ ...schema, type }))
    : (schema.anyOf ?? schema.oneOf);

function objectType({ properties, required = [], additionalProperties }: Schema, abbreviate?: Abbreviate) {
  const fields = sorted(Object.entries(properties ?? {})).map(
    ([name, schema]) =>
      `${JSON.stringify(name)}${required.includes(name) ? '' : '?'}: ${typeOf(schema, abbreviate)}`,
  );
  if (fields.length > 0) return `{ ${fields.join('; ')} }`;
  if (additionalProperties === false) return 'Record<string, never>';
  return `Record<string, ${typeof additionalProperties === 'object' ? typeOf(additionalProperties, abbreviate) : 'unknown'}>`;
}

/** Throws on a schema that it does not know, so that no field silently loses its type. */
function typeOf(schema: Schema, abbreviate?: Abbreviate): string {
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return `(${values.map((value) => JSON.stringify(value)).join(' | ')})`;
  const alternatives = alternativesOf(schema);
  if (alternatives) return `(${alternatives.map((option) => typeOf(option, abbreviate)).join(' | ')})`;
  if (schema.type === 'object') return abbreviate?.(schema) ?? objectType(schema, abbreviate);
  if (schema.type === 'array' && schema.items) return `${typeOf(schema.items, abbreviate)}[]`;
  if (schema.type === 'integer') return 'number';
  if (typeof schema.type === 'string' && PRIMITIVES.includes(schema.type)) return schema.type;
  if (Object.keys(schema).every((keyword) => keyword === 'description')) return 'unknown';
  throw new Error(`generate-routes.ts cannot write a type for ${JSON.stringify(schema)}.`);
}

function parametersField(field: string, location: string, { parameters = [] }: Operation) {
  const found = parameters.filter((parameter) => parameter.in === location);
  if (found.length === 0) return [];
  const required = found.filter((parameter) => parameter.required).map(({ name }) => name);
  const properties = Object.fromEntries(found.map(({ name, schema }) => [name, schema]));
  return [`${field}${required.length > 0 ? '' : '?'}: ${objectType({ properties, required })}`];
}

/** Fastify marks every body as required. A body that may be null may also be left out. */
function bodyField({ requestBody }: Operation) {
  const schema = requestBody?.content['application/json']?.schema;
  if (!schema) return [];
  return [`body${alternativesOf(schema)?.some(({ type }) => type === 'null') ? '?' : ''}: ${typeOf(schema)}`];
}

const successContent = ({ responses }: Operation) =>
  Object.entries(responses).find(([status]) => status.startsWith('2'))?.[1].content;

/** Returns TypeScript source, not yet formatted. */
export function generateRoutes({ paths }: { paths: Record<string, Record<string, Operation>> }): string {
  const routes = sorted(Object.entries(paths)).flatMap(([path, operations]) =>
    sorted(Object.entries(operations)).map(([method, operation]) => ({
      key: JSON.stringify(`${method.toUpperCase()} ${path}`),
      operation,
      response: successContent(operation)?.['application/json']?.schema,
    })),
  );

  // Many routes return the same object. One of them, a GET if there is one, declares it, and the rest refer
  // to it.
  const declaredBy = new Map<string, string>();
  for (const { key, response } of routes.toSorted(
    (a, b) => +b.key.startsWith('"GET') - +a.key.startsWith('"GET'),
  ))
    if (response && !declaredBy.has(typeOf(response))) declaredBy.set(typeOf(response), key);

  const members = routes.map(({ key, operation, response }) => {
    const abbreviate: Abbreviate = (schema) => {
      const other = declaredBy.get(typeOf(schema));
      return other && other !== key ? `ApiRoutes[${other}]['response']` : undefined;
    };
    // A response that is not JSON is read with the client's `stream` or `url`.
    const otherwise = successContent(operation) ? 'never' : 'undefined';
    const fields = [
      ...parametersField('params', 'path', operation),
      ...parametersField('query', 'query', operation),
      ...parametersField('headers', 'header', operation),
      ...bodyField(operation),
      `response: ${response ? typeOf(response, abbreviate) : otherwise}`,
    ];
    return `${key}: {\n${fields.join(';\n')} };`;
  });
  return `${HEADER}export interface ApiRoutes {\n${members.join('\n')}\n}\n`;
}
