export { ABSENT } from './absent.ts';
export { ReconcileError } from './error.ts';
export { createReconciler } from './reconciler.ts';
export type * from './types.ts';
