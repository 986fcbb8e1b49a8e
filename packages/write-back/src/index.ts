// `./editor`, `./git`, `./import` and `./sync` are entries of their own, so that a verb loads no more than it uses.
export { type Added, type AddHooks, addResources } from './add.ts';
export { addSecret } from './add-secret.ts';
export { type CaptureRequest, captureChanges } from './capture.ts';
export { holdsCredential } from './credentials.ts';
export { type Placing, placed } from './destination.ts';
export { type Dropping, type DropRequest, drop } from './drop.ts';
export { formatScripts } from './format.ts';
export { migrate, type Respelt } from './migrate.ts';
export { type Answering, acceptingAll, answerProposals } from './pull/answering.ts';
export { type Answer, lineOf } from './pull/answers.ts';
export { type PullRequest, requested } from './pull/request.ts';
export { type Choice, type Interviewer, type ShownHunk, walking } from './pull/walk.ts';
export { openRepo } from './repo.ts';
export { starterFiles } from './starter.ts';
export { type Repinned, updatePins } from './update.ts';
export type { RunHooks, Workspace } from './workspace.ts';
