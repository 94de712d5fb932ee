import { sizeSchema } from '@slipway/shared/api/sizes';
import { z } from 'zod';
import { defineKind } from '../kube/kinds';
import type { KubeObject } from '../kube/objects';
import type { Store } from '../kube/store';
import type { WatchCache } from '../kube/watch-cache';

export const SettingsKind = defineKind<KubeObject & { spec?: object }>(
  'slipway.dev/v1',
  'Settings',
  'settings',
);
export const SETTINGS_NAME = 'default';

const size = (displayName: string, cpu: [string, string], memory: [string, string]) => ({
  name: displayName.toLowerCase(),
  displayName,
  requests: { cpu: cpu[0], memory: memory[0] },
  limits: { cpu: cpu[1], memory: memory[1] },
});

/** The CRD has checked the shape; this fills in the defaults. docs/configuration.md describes each field. */
const settingsSchema = z.object({
  allowedRegistries: z.array(z.string()).default([]),
  importIntervalSeconds: z.number().default(900),
  allowProjectStreams: z.boolean().default(false),
  sidecarImages: z.array(z.string()).default([]),
  sizes: z
    .array(sizeSchema)
    .default([
      size('Small', ['500m', '2'], ['1Gi', '2Gi']),
      size('Medium', ['2', '4'], ['4Gi', '8Gi']),
      size('Large', ['4', '8'], ['16Gi', '32Gi']),
    ]),
  tensorboardsPerProject: z.number().default(20),
  tensorboardIdleMinutes: z.number().default(120),
  homeVolumeSize: z.string().default('10Gi'),
});
export type Settings = z.infer<typeof settingsSchema>;

export const readSettings = (spec: object = {}): Settings => settingsSchema.parse(spec);

export class SettingsSource {
  current = readSettings();
  readonly store: Store<KubeObject & { spec?: object }>;

  constructor(
    cache: WatchCache,
    readonly namespace: string,
  ) {
    this.store = cache.watch(SettingsKind, { namespace, fieldSelector: `metadata.name=${SETTINGS_NAME}` });
    this.store.onChange((object, { deleted }) => {
      this.current = readSettings(deleted ? {} : object.spec);
    });
  }
}
