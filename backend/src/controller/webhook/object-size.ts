// Keeps room in a resource for its stop and its status. etcd stores 1.5 MiB, of which annotations may take 256 KiB.
import { KEYS } from '../../domain/keys/keys';
import type { Resource } from '../../domain/workloads/workload-kind';
import { storedBytes } from '../../lib/kube/objects';

const KIB = 1024;

/** Slipway's requests for a start or a stop do not count. */
const annotationsOf = ({ metadata }: Resource) =>
  Object.fromEntries(
    Object.entries(metadata.annotations ?? {}).filter(
      ([key]) => ![KEYS.stopped, KEYS.stopCause, KEYS.startRequest].includes(key),
    ),
  );

const LIMITS = [
  {
    subject: 'The spec',
    max: 1024,
    unit: 'KiB',
    measure: ({ spec }: Resource & { spec?: unknown }) => storedBytes(spec ?? null) / KIB,
  },
  {
    subject: 'The annotations',
    max: 192,
    unit: 'KiB',
    measure: (resource: Resource) => storedBytes(annotationsOf(resource)) / KIB,
  },
  // The webhook's match conditions go through these at every write, and fail once that costs too much.
  {
    subject: 'The labels and annotations',
    max: 500,
    unit: 'keys',
    measure: (resource: Resource) =>
      Object.keys(resource.metadata.labels ?? {}).length + Object.keys(annotationsOf(resource)).length,
  },
];

/** A resource that is too large already may stay so, as long as it does not grow. */
export const objectSizeErrors = (resource: Resource, old: Resource | undefined): string[] =>
  LIMITS.flatMap(({ subject, max, unit, measure }) => {
    const size = measure(resource);
    return size > max && size > (old ? measure(old) : 0)
      ? `${subject} would take ${Math.ceil(size)} ${unit}, and the limit is ${max} ${unit}. Keep large values in a ConfigMap or on a volume.`
      : [];
  });
