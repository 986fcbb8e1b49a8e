import * as real from '@niwa/config-edit';

export * from '@niwa/config-edit';

/** How many edits of a config have been worked out, and what happens after each. */
export const drafts = { count: 0, after: () => {} };

export function draftEdit(...args) {
  drafts.count++;
  return real.draftEdit(...args).finally(drafts.after);
}
