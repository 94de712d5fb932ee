import { EventEmitter } from 'node:events';

export interface LogLine {
  time: string;
  text: string;
}

const MAX_LINES = 20_000;

/** The last lines of one run of a container. */
export class ContainerLog extends EventEmitter<{ line: [LogLine]; end: [] }> {
  readonly lines: LogLine[] = [];
  ended = false;

  append(text: string): void {
    const line = { time: new Date().toISOString(), text };
    if (this.lines.push(line) > MAX_LINES) this.lines.splice(0, MAX_LINES / 10);
    this.emit('line', line);
  }

  end(): void {
    this.ended = true;
    this.emit('end');
  }
}
