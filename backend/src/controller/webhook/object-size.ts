import { KEYS } from '../../domain/keys/keys';
import type { Resource } from '../../domain/workloads/workload-kind';
import { storedBytes } from '../../lib/kube/objects';

/** etcd stores 1.5 MiB and the API server 256 KiB of annotations. The rest is for stopping, and for the status. */
const PARTS = [
  {
    name: 'spec',
    maxKiB: 1024,
    bytes: ({ spec }: Resource & { spec?: unknown }) => storedBytes(spec ?? null),
  },
  {
    name: 'annotations',
    maxKiB: 192,
    bytes: ({ metadata }: Resource) =>
      storedBytes({
        ...metadata.annotations,
        [KEYS.stopped]: undefined,
        [KEYS.stopCause]: undefined,
        [KEYS.startRequest]: undefined,
      }),
  },
];

/** A resource that is too large already may stay so, as long as it does not grow. */
export const objectSizeErrors = (resource: Resource, old: Resource | undefined): string[] =>
  PARTS.flatMap(({ name, maxKiB, bytes }) =>
    bytes(resource) > maxKiB * 1024 && bytes(resource) > (old ? bytes(old) : 0)
      ? `The ${name} would take ${Math.ceil(bytes(resource) / 1024)} KiB, and the limit is ${maxKiB} KiB. Keep large values in a ConfigMap or on a volume.`
      : [],
  );
