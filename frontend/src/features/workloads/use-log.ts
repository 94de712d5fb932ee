import { useEffect, useState } from 'react';
import type { ProblemDocument } from '@slipway/shared/api/problem';

export const MAX_LINES = 5000;

interface Log {
  text: string;
  error?: string;
  ended?: boolean;
}

async function follow(url: string, signal: AbortSignal, show: (log: Log) => void): Promise<void> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(((await response.json()) as ProblemDocument).detail);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = '', ended = false; !ended;) {
    const { value = '', done } = await reader.read();
    text = (text + value).split('\n').slice(-MAX_LINES).join('\n');
    ended = done;
    show({ text, ended });
  }
}

/** Follows a log. A hidden tab lets go of it, since a browser has only six connections to share. */
export function useLog(url: string): Log | undefined {
  const [log, setLog] = useState<Log>();
  useEffect(() => {
    let reading = new AbortController();
    const restart = () => {
      reading.abort();
      const { signal } = (reading = new AbortController());
      if (document.hidden) return;
      follow(url, signal, setLog).catch((error: unknown) => {
        if (!signal.aborted)
          setLog((before) => ({ text: before?.text ?? '', error: (error as Error).message }));
      });
    };
    restart();
    document.addEventListener('visibilitychange', restart);
    return () => {
      reading.abort();
      document.removeEventListener('visibilitychange', restart);
    };
  }, [url]);
  return log;
}
