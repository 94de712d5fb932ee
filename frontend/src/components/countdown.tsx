import { formatDuration } from '@slipway/shared/duration';
import { useEffect, useState } from 'react';

/** Shows the time left, such as "in 2 days 3 hours", and updates every second. */
export function Countdown({ to }: { to: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const remainingMs = Date.parse(to) - now;
  // `aria-live="off"` keeps a screen reader from announcing each update.
  return (
    <time dateTime={to} aria-live="off">
      {remainingMs > 0 ? `in ${formatDuration(remainingMs)}` : 'now'}
    </time>
  );
}
