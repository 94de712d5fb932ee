import { Alert } from '@patternfly/react-core';
import type { Workload } from '@slipway/shared/api/workloads';
import { useEffect, useRef } from 'react';
import { useDenialReason } from '../projects/permissions';
import { isStoppedOrStopping, type WorkloadKind } from './kinds';
import { useLifecycleAction } from './mutations';

/** For someone who followed the link of a workload that is not up: starts it, and then goes on to `path`. */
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

  // Only once, and not from a tab that the browser restored in the background: that would undo every idle stop.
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
      title={startError ? `It cannot be started. ${startError}` : 'It opens here as soon as it is running.'}
    />
  );
}
