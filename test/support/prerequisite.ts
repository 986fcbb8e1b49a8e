/** What the contract cannot ask of something that niwa installs once, and then leaves. */
export const cannot = {
  undo: 'too much comes to rest on it',
  remove: 'too much comes to rest on it',
  change: 'it is there or not',
  breakReading: 'it is there or not',
  odd: 'it takes no text',
};
