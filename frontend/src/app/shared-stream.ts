// A browser allows six connections to a host, so tabs share one stream: the tab that holds a lock reads it, and
// passes each event on. When that tab closes, the lock goes to another.
import { HEARTBEAT_MS, type StreamEvent } from '@slipway/shared/api/stream';
import { api } from '../api/client';

export type TabEvent = StreamEvent | { type: 'disconnected' };

const RETRY_MS = 2000;

/** Resolves when the stream breaks, goes mute, or the signal aborts. */
function readOnce(deliver: (event: TabEvent) => void, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const source = new EventSource(api.url('GET /api/v1/stream'));
    let watchdog = setTimeout(end, HEARTBEAT_MS * 2.5);
    function end() {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', end);
      source.close();
      resolve();
    }
    source.onmessage = ({ data }: MessageEvent<string>) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(end, HEARTBEAT_MS * 2.5);
      deliver(JSON.parse(data) as StreamEvent);
    };
    source.onerror = end;
    signal.addEventListener('abort', end);
  });
}

/** Returns the function that leaves the stream. */
export function joinStream(username: string, onEvent: (event: TabEvent) => void): () => void {
  const name = `slipway-stream ${username}`;
  const left = new AbortController();
  const { signal } = left;
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }: MessageEvent<TabEvent>) => onEvent(data);
  const deliver = (event: TabEvent) => {
    if (signal.aborted) return;
    channel.postMessage(event);
    onEvent(event);
  };

  navigator.locks
    .request(name, { signal }, async () => {
      while (!signal.aborted) {
        await readOnce(deliver, signal);
        // A page that is merely being left also breaks its stream, and is gone before this is said.
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (0.5 + Math.random() / 2)));
        deliver({ type: 'disconnected' });
      }
    })
    .catch(() => undefined);

  return () => {
    left.abort();
    channel.close();
  };
}
