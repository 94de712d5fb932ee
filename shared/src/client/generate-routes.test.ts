import { format } from 'prettier';
import { expect, test } from 'vitest';
import { generateRoutes } from './generate-routes';

const json = (schema) => ({ content: { 'application/json': { schema } } });
const returning = (schema) => ({ responses: { 200: json(schema) } });
const generate = async (paths) =>
  (
    await format(generateRoutes({ paths }), { parser: 'typescript', singleQuote: true, printWidth: 200 })
  ).replace(/\s+/g, ' ');

const book = { type: 'object', properties: { title: { type: 'string' } }, required: ['title'] };

test.each([
  [{ type: 'integer', minimum: 1, description: 'Dropped.' }, 'number'],
  [{ type: 'array', items: { type: 'string', enum: ['a', 'b'] } }, "('a' | 'b')[]"],
  [{ anyOf: [{ type: 'boolean' }, { type: 'null' }] }, 'boolean | null'],
  [{ type: ['string', 'null'] }, 'string | null'],
  [{ oneOf: [{ const: 1 }, { const: 2 }] }, '1 | 2'],
  [{ type: 'object', additionalProperties: { type: 'number' } }, 'Record<string, number>'],
  [{ type: 'object', additionalProperties: {} }, 'Record<string, unknown>'],
  [
    { ...book, properties: { ...book.properties, 'a-b': book } },
    "{ 'a-b'?: { title: string }; title: string }",
  ],
])('the schema %j becomes %s', async (schema, type) => {
  expect(await generate({ '/a': { get: returning(schema) } })).toContain(`response: ${type};`);
});

test('an unsupported schema is an error, not an unknown type', () => {
  const paths = { '/a': { get: returning({ $ref: '#/components/schemas/Book' }) } };
  expect(() => generateRoutes({ paths })).toThrow('cannot write a type');
});

test('a route has its parameters and body, and a 204 has no response body', async () => {
  const parameters = [
    { in: 'path', name: 'id', required: true, schema: { type: 'string' } },
    { in: 'query', name: 'force', schema: { type: 'string' } },
  ];
  const put = { parameters, requestBody: json(book), responses: { 204: {}, '4XX': json(book) } };
  expect(await generate({ '/books/{id}': { put } })).toContain(
    "'PUT /books/{id}': { params: { id: string }; query?: { force?: string }; body: { title: string }; response: undefined; };",
  );
});

test('an object that several routes return is declared once', async () => {
  const source = await generate({
    '/books': { get: returning({ type: 'array', items: book }), post: returning(book) },
    '/books/{id}': { get: returning(book) },
  });
  expect(source.match(/title/g)).toHaveLength(1);
  expect(source).toContain("'GET /books': { response: ApiRoutes['GET /books/{id}']['response'][]; };");
});
