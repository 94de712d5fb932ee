// A browser allows six connections to a host, so tabs share one stream: the tab that holds a lock reads it, and
// passes each event on. When that tab closes, the lock goes to another.
import { HEARTBEAT_MS, type StreamEvent } from '@slipway/shared/api/stream';
import { api } from '../api/client';

export type TabEvent = StreamEvent | { type: 'disconnected' };

const RETRY_MS = 2000;

/** Resolves when the stream breaks, goes mute, or the signal aborts. */
function readUntilClosed(broadcast: (event: TabEvent) => void, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const source = new EventSource(api.url('GET /api/v1/stream'));
    let watchdog = setTimeout(closeStream, HEARTBEAT_MS * 2.5);
    function closeStream() {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', closeStream);
      source.close();
      resolve();
    }
    source.onmessage = ({ data }: MessageEvent<string>) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(closeStream, HEARTBEAT_MS * 2.5);
      broadcast(JSON.parse(data) as StreamEvent);
    };
    source.onerror = closeStream;
    signal.addEventListener('abort', closeStream);
  });
}

/** Returns the function that leaves the stream. */
export function subscribeToStream(username: string, onEvent: (event: TabEvent) => void): () => void {
  const name = `slipway-stream ${username}`;
  const abortController = new AbortController();
  const { signal } = abortController;
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }: MessageEvent<TabEvent>) => onEvent(data);
  const broadcast = (event: TabEvent) => {
    if (signal.aborted) return;
    channel.postMessage(event);
    onEvent(event);
  };

  navigator.locks
    .request(name, { signal }, async () => {
      while (!signal.aborted) {
        await readUntilClosed(broadcast, signal);
        // A page that is merely being left also breaks its stream, and is gone before this is said.
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (0.5 + Math.random() / 2)));
        broadcast({ type: 'disconnected' });
      }
    })
    .catch(() => undefined);

  return () => {
    abortController.abort();
    channel.close();
  };
}
