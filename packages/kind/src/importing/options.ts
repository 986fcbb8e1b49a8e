import { notCarried } from './finding.ts';

/** A program's options, each as its spellings: `'-o --output'`. */
export interface Grammar<Name extends string> {
  readonly switches?: Readonly<Partial<Record<Name, string>>>;
  readonly values?: Readonly<Partial<Record<Name, string>>>;
  /** Those that change nothing of the outcome. One that takes a value ends in `=`. */
  readonly idle?: string;
}

export interface Parsed<Name extends string> {
  /** A switch that is given is the empty string. */
  readonly options: Partial<Record<Name, string>>;
  readonly words: string[];
}

/** Reads a command's words as getopt would. An option that is not in the grammar costs the line. */
export function parseOptions<Name extends string>(
  args: readonly string[],
  { switches, values, idle = '' }: Grammar<Name>,
): Parsed<Name> {
  const known = new Map<string, { name?: Name; valued: boolean }>();
  for (const flag of idle.split(' '))
    known.set(flag.replace(/=$/, ''), { valued: flag.endsWith('=') });
  for (const table of [switches, values]) {
    for (const name of Object.keys(table ?? {}) as Name[]) {
      for (const flag of table?.[name]?.split(' ') ?? [])
        known.set(flag, { name, valued: table === values });
    }
  }

  const parsed: Parsed<Name> = { options: {}, words: [] };
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [, flag, attached] = /^(--[^=]+|-[^-])(.*)$/s.exec(arg) ?? [];
    if (flag === undefined) {
      parsed.words.push(...(arg === '--' ? rest.splice(0) : [arg]));
      continue;
    }
    const isLong = flag.startsWith('--');
    const { name, valued } = known.get(flag) ?? notCarried(`no line can say its option ${flag}`);
    if (attached && !valued) {
      if (isLong) notCarried(`no line can say its option ${arg}`);
      rest.unshift(`-${attached}`);
    }
    const value = valued && (attached ? attached.slice(Number(isLong)) : rest.shift());
    if (name) parsed.options[name] = value || '';
  }
  return parsed;
}
