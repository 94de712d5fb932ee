import { useQuery } from '@tanstack/react-query';
import { deriveName } from '@slipway/shared/names';
import { useProject } from '../projects/queries';
import type { WorkloadKind } from './kinds';
import { workloadsQuery } from './queries';

/** Predicts the resource name of a new workload, with the same function that the server uses. */
export function useResourceName(
  kind: WorkloadKind,
  { name, displayName }: { name: string; displayName: string },
  isReserved?: (name: string) => boolean,
): string | undefined {
  const others = useQuery(workloadsQuery(kind, useProject().name)).data ?? [];
  const isTaken = (candidate: string) =>
    others.some((other) => other.name === candidate) || !!isReserved?.(candidate);
  return (
    name.trim().toLowerCase() ||
    (displayName.trim() ? deriveName(displayName, kind.noun.toLowerCase(), isTaken) : undefined)
  );
}
