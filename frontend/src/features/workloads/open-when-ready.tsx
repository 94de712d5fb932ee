import { Alert } from '@patternfly/react-core';
import type { Workload } from '@slipway/shared/api/workloads';
import { useEffect, useRef } from 'react';
import { useRefusal } from '../projects/rights';
import { isDown, type WorkloadKind } from './kinds';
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
  const readOnly = useRefusal(project)(kind.collection, 'patch');
  const asked = useRef(!isDown({ state }));

  // Only once, and not from a tab that the browser restored in the background: that would undo every idle stop.
  useEffect(() => {
    const start = () => {
      if (asked.current || readOnly || document.hidden) return;
      asked.current = true;
      mutate('start');
    };
    start();
    document.addEventListener('visibilitychange', start);
    return () => document.removeEventListener('visibilitychange', start);
  }, [mutate, name, readOnly]);

  useEffect(() => {
    if (state === 'Running') location.replace(path.startsWith('/') ? new URL(url).origin + path : url);
  }, [state, url, path]);

  const trouble = error?.message ?? (isDown({ state }) ? readOnly : undefined);
  return (
    <Alert
      isInline
      component="p"
      variant={trouble ? 'warning' : 'info'}
      title={trouble ? `It cannot be started. ${trouble}` : 'It opens here as soon as it is running.'}
    />
  );
}
