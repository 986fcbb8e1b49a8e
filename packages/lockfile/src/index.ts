export { diffLockfiles, type PinChange } from './diff.ts';
export {
  type Asset,
  type ClonePin,
  type DownloadPin,
  type Lockfile,
  LockfileError,
  type LockfileIssue,
  type ModulePin,
  type ReleasePin,
  type ToolPin,
} from './lockfile.ts';
export {
  parseLockfile,
  salvageLockfile,
  type UnsoundPin,
  VERSION,
  validateLockfile,
} from './parse.ts';
export { serializeLockfile } from './serialize.ts';
