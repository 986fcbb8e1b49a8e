// A cask's receipt and `brew info` both list its stanzas, as in `{ app: ["Some.app"], target: "/…" }`.
import path from 'node:path';
import { isDict } from '@niwa/model';

export interface CaskStanzas {
  /** The first argument of each stanza, which is a path in the Caskroom. */
  readonly sources: readonly string[];
  /** The sources that are apps. */
  readonly apps: readonly string[];
  /** Each link is a path from Homebrew's `bin`, and each source one from the Caskroom. */
  readonly programs: readonly { readonly source: string; readonly link: string }[];
  /** Where its apps, fonts and links go. A receipt does not say. */
  readonly targets: readonly string[];
  /** It runs an installer, which writes wherever it likes. A receipt does not say. */
  readonly hasInstaller: boolean;
  /** Regexes for the ids under which macOS records what that installer wrote. */
  readonly packageIds: readonly string[];
  /** The paths that uninstalling or zapping it deletes. */
  readonly deletes: readonly string[];
}

const textsIn = (value: unknown): string[] =>
  [value].flat().filter((each) => typeof each === 'string');

const fieldOf = (table: unknown, name: string): unknown =>
  isDict(table) ? table[name] : undefined;

/** Whatever does not have the expected shape is left out. */
export function readStanzas(stored: unknown): CaskStanzas {
  const stanzas: unknown[] = Array.isArray(stored) ? stored : [];
  const argumentsOf = (...names: string[]): unknown[][] =>
    stanzas.flatMap((stanza) => names.map((name) => fieldOf(stanza, name)).filter(Array.isArray));
  const directives = (name: string): string[] =>
    argumentsOf('uninstall', 'zap').flatMap(([table]) => textsIn(fieldOf(table, name)));
  const programs = argumentsOf('binary').flatMap(([source, options]) => {
    if (typeof source !== 'string') return [];
    const [link = path.basename(source)] = textsIn(fieldOf(options, 'target'));
    // Only brew knows what `~` and its own variables stand for.
    return [source, link].some((each) => /^[~$]/.test(each)) ? [] : { source, link };
  });
  return {
    sources: stanzas
      .flatMap((stanza) => (isDict(stanza) ? Object.values(stanza) : []))
      .flatMap((value) => (Array.isArray(value) ? textsIn(value[0]) : [])),
    apps: argumentsOf('app').flatMap(([source]) => textsIn(source)),
    programs,
    targets: stanzas
      .flatMap((stanza) => textsIn(fieldOf(stanza, 'target')))
      .filter(path.isAbsolute),
    hasInstaller: argumentsOf('pkg', 'installer').length > 0,
    packageIds: directives('pkgutil'),
    deletes: [...directives('delete'), ...directives('trash')],
  };
}
