import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { invalidate } from '../api/invalidate';
import { meQuery } from '../features/account/queries';
import { applyWorkloadEvent } from '../features/workloads/queries';
import { subscribeToStream } from './shared-stream';

export type ConnectionStatus = 'live' | 'stale' | 'disconnected';

/** Feeds the live stream into the query cache, and says how far the page can be trusted. */
export function useLiveUpdates(username: string): ConnectionStatus {
  const client = useQueryClient();
  const [connection, setConnection] = useState<ConnectionStatus>('live');

  useEffect(() => {
    return subscribeToStream(username, (event) => {
      if (event.type === 'changed' || event.type === 'deleted') applyWorkloadEvent(client, event, username);
      // Whoever gains a role has missed that project's events, so everything is read again.
      else if (event.type === 'outdated' && event.topic === 'projects') invalidate(client);
      else if (event.type === 'outdated')
        invalidate(client, 'project' in event ? [event.topic, event.project] : [event.topic]);
      else if (event.type === 'disconnected') {
        setConnection('disconnected');
        // If the cause is an ended sign-in, this finds out.
        void client.invalidateQueries(meQuery);
      } else {
        setConnection(event.stale ? 'stale' : 'live');
        if (event.type === 'connected') invalidate(client);
      }
    });
  }, [client, username]);

  return connection;
}
