// Whether a version of Slipway and the installed CRDs know the same fields.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Crd, Schema } from './kinds';

/** What a process serves at `/contract`. Other versions of Slipway read it, so fields may only be added. */
export const contractSchema = z.object({
  version: z.string(),
  /** For each CRD, paths such as `v1.spec.sizes[].name`. */
  fields: z.record(z.string(), z.array(z.string())),
});
export type Contract = z.infer<typeof contractSchema>;

const pathsIn = ({ properties = {}, items }: Schema, path: string): string[] =>
  items
    ? pathsIn(items, `${path}[]`)
    : Object.entries(properties).flatMap(([name, schema]) => [
        `${path}.${name}`,
        ...pathsIn(schema, `${path}.${name}`),
      ]);

const fieldsOf = ({ spec }: Crd) =>
  spec.versions
    .filter(({ served }) => served)
    .flatMap(({ name, schema }) => [name, ...pathsIn(schema?.openAPIV3Schema ?? {}, name)]);

/** A version knows the fields of the CRDs that it was shipped with. */
export function readContract(version: string, manifests: string): Contract {
  const definitions = readdirSync(join(manifests, 'crds'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'namespace')
    .map(({ name }) => parse(readFileSync(join(manifests, 'crds', name, 'crd.yaml'), 'utf8')) as Crd);
  return {
    version,
    fields: Object.fromEntries(
      definitions.map((definition) => [definition.metadata.name, fieldsOf(definition)]),
    ),
  };
}

/** The paths in `all` that `other` lacks. A path is left out if its parent is missing too. */
function missingPaths(all: string[], other: string[]): string[] {
  const lacking = all.filter((path) => !other.includes(path));
  return lacking.filter(
    (path) => !lacking.some((above) => path.startsWith(`${above}.`) || path.startsWith(`${above}[`)),
  );
}

export interface Mismatch {
  reason: 'CRDsTooOld' | 'ImageTooOld';
  message: string;
}

/**
 * A CRD that another product installed only has to serve the API version. A missing CRD is not a mismatch: it turns a
 * feature off.
 */
export function mismatches(component: string, { version, fields }: Contract, installed: Crd[]): Mismatch[] {
  return installed.flatMap((definition) => {
    const { name, labels } = definition.metadata;
    const isOurs = labels?.['app.kubernetes.io/part-of'] === 'slipway';
    const [known, present] = [fields[name] ?? [], fieldsOf(definition)];
    const missing = missingPaths(isOurs ? known : known.filter((path) => !path.includes('.')), present);
    const unknown = isOurs ? missingPaths(present, known) : [];
    const found: (Mismatch | false)[] = [
      missing.length > 0 && {
        reason: 'CRDsTooOld',
        message: `The ${component} (${version}) needs ${missing.join(', ')}, which the CRD ${name} lacks.`,
      },
      unknown.length > 0 && {
        reason: 'ImageTooOld',
        message: `The CRD ${name} has ${unknown.join(', ')}, which the ${component} (${version}) does not know.`,
      },
    ];
    return found.filter((mismatch) => mismatch !== false);
  });
}
