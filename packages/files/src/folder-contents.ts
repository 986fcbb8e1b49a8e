// What counts as part of a folder. Sources, `add file`, pull and import all go by this.

export const FINDER_LITTER = '.DS_Store';

/** Names that mean something only on the machine where they were made, and whose each is. */
const LITTER: readonly (readonly [name: RegExp, owner: string])[] = [
  [/^\.git$/, "git's"],
  [/^(\.DS_Store|\._.+|Icon\r)$/s, "the Finder's"],
  [/^(\..*\.sw[a-p]|.+~|\.#.*|#.+#)$/s, "an editor's"],
  [/^(\.niwa-.*|.*\.niwa-new)$/s, "niwa's"],
];

/** Why an entry with this name is no part of the folder that it lies in, if it is litter. */
export function litterReason(name: string): string | undefined {
  const [, owner] = LITTER.find(([pattern]) => pattern.test(name)) ?? [];
  return owner && `it is ${owner} own`;
}

export function isLitter(name: string): boolean {
  return litterReason(name) !== undefined;
}
