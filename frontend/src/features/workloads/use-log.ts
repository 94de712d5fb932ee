import { useEffect, useState } from 'react';
import type { Collection } from '@slipway/shared/api/stream';
import { api } from '../../api/client';

export const MAX_LINES = 5000;

export interface LogSource {
  collection: Collection;
  project: string;
  name: string;
  container: string;
  /** Whether to read the log of the container's run before its last restart. */
  previous: boolean;
}

interface Log {
  text: string;
  error?: string;
  ended?: boolean;
}

export const logDownloadUrl = ({ collection, project, name, container, previous }: LogSource) =>
  api.url(`GET /api/v1/projects/{project}/${collection}/{name}/logs`, {
    params: { project, name },
    query: { container, previous: String(previous) },
  });

async function follow(
  { collection, project, name, container, previous }: LogSource,
  signal: AbortSignal,
  onUpdate: (log: Log) => void,
): Promise<void> {
  const query = { container, previous: String(previous), follow: 'true', lines: MAX_LINES };
  const stream = await api.stream(
    `GET /api/v1/projects/{project}/${collection}/{name}/logs`,
    { params: { project, name }, query },
    signal,
  );
  const reader = stream.getReader();
  for (let text = '', ended = false; !ended;) {
    const { value = '', done } = await reader.read();
    text = (text + value).split('\n').slice(-MAX_LINES).join('\n');
    ended = done;
    onUpdate({ text, ended });
  }
}

/** Follows a log. A hidden tab closes the connection, because a browser allows only six to a host. */
export function useLog({ collection, project, name, container, previous }: LogSource): Log | undefined {
  const [log, setLog] = useState<Log>();
  useEffect(() => {
    let abortController = new AbortController();
    const restart = () => {
      abortController.abort();
      const { signal } = (abortController = new AbortController());
      if (document.hidden) return;
      follow({ collection, project, name, container, previous }, signal, setLog).catch((error: unknown) => {
        if (!signal.aborted)
          setLog((before) => ({ text: before?.text ?? '', error: (error as Error).message }));
      });
    };
    restart();
    document.addEventListener('visibilitychange', restart);
    return () => {
      abortController.abort();
      document.removeEventListener('visibilitychange', restart);
    };
  }, [collection, project, name, container, previous]);
  return log;
}
