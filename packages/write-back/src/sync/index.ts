export { isStamp } from '../git-status.ts';
export { repairCheckout, wasCutShort } from './checkout.ts';
export { type FolderChange, folderChanges } from './folder-changes.ts';
export { Git } from './git-runner.ts';
export { commitStamps, land } from './land.ts';
export {
  type Commit,
  changesBetween,
  commitsBetween,
  readBlobs,
  SUBMODULE_MODE,
} from './objects.ts';
export { refuseOutgoingCredentials } from './outgoing.ts';
export { isStillAsFound, type Loaded, type Prepared, prepare } from './prepare.ts';
export { refuseNoIdentity, refuseUnfit, statusOf } from './readiness.ts';
export { fetchFrom, findUpstream, pushTo, type Upstream } from './remote.ts';
