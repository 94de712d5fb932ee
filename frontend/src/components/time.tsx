const format = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const Time = ({ at }: { at: string }) => (
  <time dateTime={at}>{Number.isNaN(Date.parse(at)) ? at : format.format(new Date(at))}</time>
);
