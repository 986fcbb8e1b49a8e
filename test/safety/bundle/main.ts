// All that the tests take from the bundle. What they import from the source is another copy.
export { Session } from '@niwa/journal';
export { createWriter as createRealWriter } from '@niwa/machine';
export { problemOf } from '@niwa/model';
export { createApp, openApp } from '../../../packages/sdk/src/app.ts';
export { loadKinds } from '../../../packages/sdk/src/kinds.ts';
export { dashboard } from '../../../packages/sdk/src/verbs/dashboard.ts';
export { pull } from '../../../packages/sdk/src/verbs/pull.ts';
export { drafts } from './config-edit.ts';
export { ports } from './machine.ts';

export const loadVerb = (verb) => import(`../../../apps/cli/src/commands/${verb}.ts`);
