// Settings that keep one machine's git from changing the bytes that all machines share.

const asFlags = (settings: readonly string[]): string[] => settings.flatMap((each) => ['-c', each]);

/** For `git clone`, which saves them, so that the person's own git converts nothing there either. */
export const CLONE_VERBATIM: readonly string[] = asFlags(['core.autocrlf=false', 'core.eol=lf']);

/** For before any git command. Only the attributes that travel with the repo still apply. */
export const VERBATIM: readonly string[] = [
  ...CLONE_VERBATIM,
  ...asFlags(['core.attributesFile=/dev/null', 'core.symlinks=true']),
];
