import { createInterface } from 'node:readline';
import { request } from 'undici';

/** Collects the live stream's events into `events`. */
export async function openStream(driver, as) {
  const openApi = await driver.openApi();
  const { body, statusCode } = await request(`${driver.access.url}/api/v1/stream`, {
    headers: { authorization: `Bearer ${driver.access.tokens[as] ?? as}` },
  });
  const events = [];
  const closed = new Promise((resolve) => body.once('close', resolve));
  createInterface({ input: body })
    .on('error', () => undefined)
    .on('line', (line) => {
      if (!line.startsWith('data: ')) return;
      const event = JSON.parse(line.slice(6));
      if (event.item) openApi.checkStreamItem(event);
      events.push(event);
    });
  return { status: statusCode, events, closed, close: () => body.destroy() };
}
