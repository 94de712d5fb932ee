import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Searches upwards, because this file is at one depth in the source and at another in the bundle. */
const findRoot = (folder: string): string =>
  existsSync(join(folder, 'manifests')) || folder === '/' ? folder : findRoot(dirname(folder));

const root = findRoot(import.meta.dirname);

export const manifestsDirectory = join(root, 'manifests');
export const uiDirectory = join(root, 'frontend/dist');
export const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as {
  version: string;
};
