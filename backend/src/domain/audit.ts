import type { BaseLogger, Logger } from 'pino';

/** A record holds names and never values, so that no secret reaches the log. */
export interface AuditRecord {
  /** Null if the caller could not be identified. */
  who: string | null;
  what: string;
  where: Record<string, unknown>;
  outcome: 'done' | 'refused' | 'failed';
  [detail: string]: unknown;
}

export type Audit = (record: AuditRecord) => void;

/** Records are written whatever the log level is. */
export function createAudit(log: Logger): Audit {
  const records: BaseLogger = log.child({ audit: true }, { level: 'info' });
  return (record) => records.info(record, 'audit');
}
