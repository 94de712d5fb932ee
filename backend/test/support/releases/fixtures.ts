// Each folder of test/releases holds what one release published and stored. `capture.ts` there makes one.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const RELEASES_FOLDER = join(import.meta.dirname, '../../releases');

/** The project that holds the captured workloads. */
export const PROJECT = 'released';
/** What fixtures have in place of the embedded registry's address, the dashboard's port and each Secret value. */
export const PLACEHOLDERS = { registry: 'registry.invalid', port: 'PORT', secret: 'redacted' };

/** `[name, read]` for each release, where `read('openapi')` gives the content of that release's `openapi.json`. */
export function releases() {
  const folders = readdirSync(RELEASES_FOLDER, { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  if (folders.length === 0) throw new Error(`${RELEASES_FOLDER} holds no release.`);
  return folders.map(({ name }) => [
    name,
    (file) => JSON.parse(readFileSync(join(RELEASES_FOLDER, name, `${file}.json`), 'utf8')),
  ]);
}

export const isWorkload = ({ kind }) => kind === 'Notebook' || kind === 'Viewer';
export const isChild = ({ kind }) => kind === 'StatefulSet' || kind === 'Deployment';

/** An answer about a workload, without what changes with the clock or is only wording. */
export function stableFields(answer) {
  const wording = ['message', 'nextStep', 'imageMessage', 'turnedOff'];
  return {
    ...Object.fromEntries(Object.entries(answer).filter(([key]) => !wording.includes(key))),
    url: answer.url.replace(/:\d+\//, `:${PLACEHOLDERS.port}/`),
    createdAt: typeof answer.createdAt,
    idleStopAt: answer.idleStopAt && typeof answer.idleStopAt,
    steps: answer.steps.map(({ id, progress }) => ({ id, progress })),
  };
}
