// Checks the API's answers against the OpenAPI document that the same server publishes.
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

const PROBLEM = 'application/problem+json';

export class OpenApiValidator {
  // The document's objects all have `additionalProperties: false`, so an unknown field is a mismatch too.
  #ajv = addFormats(new Ajv2020({ allErrors: true, allowUnionTypes: true, validateSchema: false }));

  constructor({ paths }) {
    this.routes = Object.entries(paths).map(([path, operations]) => ({
      pattern: new RegExp(`^${path.replaceAll('.', '\\.').replace(/\{\w+\}/g, '[^/]*')}$`),
      operations,
    }));
    this.problemResponse = paths['/api/v1/me'].get.responses['4XX'];
  }

  /** Throws unless the document allows this status, media type and body for the request. */
  checkResponse(method, path, { status, headers, text, body }) {
    // Node's HTTP parser refuses an oversized URL or header before any route sees the request.
    if (status === 431) return;
    const fail = (reason) => {
      throw new Error(
        `${method} ${path} answered ${status}, against the OpenAPI document: ${reason}\n${text.slice(0, 2000)}`,
      );
    };
    const responses = this.#responsesOf(method, path);
    // Every error is a problem document, including a 5xx and the 404 of an unknown route.
    const response =
      responses[status] ??
      responses[`${String(status)[0]}XX`] ??
      (status >= 400 ? this.problemResponse : fail('it lists no such response.'));
    if (!response.content) return text === '' || fail('this response has no body.');

    const mediaType = headers['content-type']?.split(';')[0];
    const { schema } = response.content[mediaType] ?? fail(`it lists no media type ${mediaType}.`);
    const errors = this.#errorsOf(schema, ['application/json', PROBLEM].includes(mediaType) ? body : text);
    if (errors) fail(errors);
  }

  /** The live stream sends each workload in the same form as a GET of it. */
  checkStreamItem({ collection, item }) {
    const { content } = this.#responsesOf('GET', `/api/v1/projects/any/${collection}/any`)[200];
    const errors = this.#errorsOf(content['application/json'].schema, item);
    if (errors) throw new Error(`The live stream sent ${JSON.stringify(item)}: ${errors}`);
  }

  #responsesOf(method, path) {
    const key = method.toLowerCase();
    const route = this.routes.find(({ pattern, operations }) => pattern.test(path) && key in operations);
    return route?.operations[key].responses ?? {};
  }

  #errorsOf(schema, value) {
    // Ajv compiles each schema object once.
    const validate = this.#ajv.compile(schema);
    if (validate(value)) return undefined;
    return validate.errors
      .map(({ instancePath, message, params }) => `body${instancePath} ${message} ${JSON.stringify(params)}`)
      .join('; ');
  }
}
