export { isStamp } from '../git-status.ts';
export { Git } from './git-runner.ts';
export { commitStamps, land } from './land.ts';
export { type Commit, changesBetween, commitsBetween, readBlobs } from './objects.ts';
export { refuseOutgoingCredentials } from './outgoing.ts';
export { isStillAsFound, type Loaded, type Prepared, prepare } from './prepare.ts';
export { refuseNoIdentity, refuseUnfit, statusOf } from './readiness.ts';
export { fetchFrom, findUpstream, pushTo, type Upstream } from './remote.ts';
