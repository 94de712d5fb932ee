import { Alert } from '@patternfly/react-core';
import type { Workload } from '@slipway/shared/api/workloads';
import { useEffect, useRef } from 'react';
import { useDenialReason } from '../projects/permissions';
import { isStoppedOrStopping, type WorkloadKind } from './kinds';
import { useLifecycleAction } from './mutations';

/**
 * Shown to a user who opened the URL of a workload that is not running. Starts it, then redirects to `path`.
 */
export function OpenWhenReady({
  kind,
  workload: { project, name, state, url },
  path,
}: {
  kind: WorkloadKind;
  workload: Workload;
  path: string;
}) {
  const { mutate, error } = useLifecycleAction(kind, { project, name });
  const editDenied = useDenialReason(project)(kind.collection, 'patch');
  const startRequested = useRef(!isStoppedOrStopping({ state }));

  // Starts at most once, and only in a visible tab. Otherwise a tab restored in the background would undo an
  // idle stop.
  useEffect(() => {
    const start = () => {
      if (startRequested.current || editDenied || document.hidden) return;
      startRequested.current = true;
      mutate('start');
    };
    start();
    document.addEventListener('visibilitychange', start);
    return () => document.removeEventListener('visibilitychange', start);
  }, [mutate, name, editDenied]);

  useEffect(() => {
    if (state === 'Running') location.replace(path.startsWith('/') ? new URL(url).origin + path : url);
  }, [state, url, path]);

  const startError = error?.message ?? (isStoppedOrStopping({ state }) ? editDenied : undefined);
  return (
    <Alert
      isInline
      component="p"
      variant={startError ? 'warning' : 'info'}
      title={
        startError
          ? `This ${kind.noun} cannot be started. ${startError}`
          : `This ${kind.noun} will open here as soon as it is running.`
      }
    />
  );
}
