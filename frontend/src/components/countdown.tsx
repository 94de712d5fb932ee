import { formatDuration } from '@slipway/shared/duration';
import { useEffect, useState } from 'react';

/** Such as "in 2 days 3 hours", kept current. */
export function Countdown({ to }: { to: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const remainingMs = Date.parse(to) - now;
  // A screen reader must not be told of every second.
  return (
    <time dateTime={to} aria-live="off">
      {remainingMs > 0 ? `in ${formatDuration(remainingMs)}` : 'now'}
    </time>
  );
}
