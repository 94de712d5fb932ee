import { join } from 'node:path';
import { generateRoutes } from '@slipway/shared/client/generate-routes';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { driver } from '../support/suite';

const filepath = join(import.meta.dirname, '../../../shared/src/client/api-routes.generated.ts');

// After a change to a route or a schema, `npx vitest run api-types --update` rewrites the file.
test('the client’s route types match the server’s OpenAPI document', async () => {
  const { body } = await driver.api('GET', 'openapi.json');
  const source = await format(generateRoutes(body), { ...(await resolveConfig(filepath)), filepath });
  await expect(source).toMatchFileSnapshot(filepath);
});
