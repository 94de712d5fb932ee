const withTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const dayOnly = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export const formatTime = (at: string, format = withTime) =>
  Number.isNaN(Date.parse(at)) ? at : format.format(new Date(at));

export const Time = ({ at }: { at: string }) => <time dateTime={at}>{formatTime(at)}</time>;

export const Day = ({ at }: { at: string }) => (
  <time dateTime={at} title={formatTime(at)} className="slip-no-wrap">
    {formatTime(at, dayOnly)}
  </time>
);
