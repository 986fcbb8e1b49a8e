import { isMistake } from '@niwa/model';
import type { Repo } from './repo.ts';

const REQUIRE = /(\brequire[\s(]*(["'`]))([^\n]+?)(?=\2)/g;
const API = 'niwa';

export interface FlatFile {
  readonly name: string;
  /** The repo's file that it is a copy of, line for line. */
  readonly original?: string;
  readonly text: string;
}

/**
 * Luau's own tools resolve `@self`, `~` and the aliases of an `init.luau` otherwise than niwa does.
 * In this copy all modules are siblings and require each other as such, which leaves no doubt.
 */
export function flatCopy(repo: Repo, scripts: readonly string[], types: string): FlatFile[] {
  const stems = new Map<string, string>();
  const stemOf = (file: string): string => {
    const stem = stems.get(file) ?? `module-${stems.size}`;
    stems.set(file, stem);
    return stem;
  };
  const sibling = (name: string, from: string): string => {
    try {
      const file = repo.resolve(name, { file: from, line: 1 });
      return `./${file ? stemOf(file) : API}`;
    } catch (error) {
      // It may be in a comment, or on a branch that first asks whether the file is there.
      if (isMistake(error)) return './unknown';
      throw error;
    }
  };

  const { languageMode } = repo.settings();
  const copy: FlatFile[] = [
    { name: '.luaurc', text: JSON.stringify({ languageMode }) },
    { name: `${API}.luau`, text: types },
  ];
  for (const file of scripts) stemOf(file);
  // The loop also reaches the modules that it comes upon.
  for (const [original, stem] of stems) {
    const source = new TextDecoder().decode(repo.source(original));
    const text = source.replace(REQUIRE, (_, call, _quote, name) => call + sibling(name, original));
    copy.push({ name: `${stem}.luau`, original, text });
  }
  return copy;
}
