export {
  type ArchivedCopy,
  archivedCopies,
  auditArchive,
  isSealedCopy,
  personalCopies,
  WRITTEN_OFF,
} from './archive.ts';
export { formatJournal, parseJournal } from './codec.ts';
export { type Journal, timestamp } from './journal.ts';
export { formatValue } from './json.ts';
export { type Ledger, readLedger, wasInterrupted } from './ledger.ts';
export type { Intent, Settlement } from './log.ts';
export { formatRefusal, refusalsOf } from './refusals.ts';
export { Session } from './session.ts';
export { machineId, parseStamp, readStamps, type Stamp, stampFile, writeStamp } from './stamp.ts';
