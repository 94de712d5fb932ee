/** A choice of image, written `stream:tag`. */
export interface Selection {
  stream: string;
  tag: string;
}

export const TAG_PATTERN = /^\w[\w.-]{0,127}$/;
const STREAM_PATTERN = /^[a-z0-9][a-z0-9._-]{0,252}$/;

/** Undefined unless the text is `stream:tag`, so also for a registry path. The stream name is lower-cased. */
export function parseSelection(text: string): Selection | undefined {
  const [stream = '', tag = '', ...rest] = text.split(':').map((part) => part.trim());
  const selection = { stream: stream.toLowerCase(), tag };
  return rest.length === 0 && STREAM_PATTERN.test(selection.stream) && TAG_PATTERN.test(tag)
    ? selection
    : undefined;
}

export const formatSelection = ({ stream, tag }: Selection) => `${stream}:${tag}`;
