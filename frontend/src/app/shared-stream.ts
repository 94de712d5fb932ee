// A browser allows six connections to a host, so all tabs share one event stream. The tab that holds a Web
// Lock reads the stream and broadcasts each event. When that tab closes, another tab gets the lock.
import { HEARTBEAT_MS, type StreamEvent } from '@slipway/shared/api/stream';
import { api } from '../api/client';

export type TabEvent = StreamEvent | { type: 'disconnected' };

const RETRY_MS = 2000;

/** Resolves when the stream fails, when it is silent for 2.5 heartbeats (25 s), or when the signal aborts. */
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

/** Returns the function that unsubscribes. */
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
        // Navigating away also closes the stream. Waiting 1 to 2 s keeps that from being reported as a
        // disconnect.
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
