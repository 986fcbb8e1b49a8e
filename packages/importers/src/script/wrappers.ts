import { isKnown } from './marks.ts';

/** What a program that only starts another would start. */
export interface Inner {
  readonly commands: readonly (readonly string[])[];
  readonly asRoot?: boolean;
}

/** Each wrapper's own words, where they leave what it runs as it is. */
const OWN_WORDS = new Map([
  ['sudo', /^(-[EHnSA]+|--|\w+=.*)$/s],
  ['env', /^(--|\w+=.*)$/s],
  ['caffeinate', /^-[dimsu]+$/],
  ['timeout', /^\d+[smh]?$/],
  ['arch', /^-arm64e?$/],
  ...['command', 'builtin', 'exec', 'nohup', 'nice', 'time', 'noglob'].map(
    (name) => [name, /^--$/] as const,
  ),
]);

function xargs(args: readonly string[], input: string): Inner | undefined {
  const [, options, rest] =
    /^((?:-[nL] ?1 |-I ?\S+ |-[rt] )*)([^-].*)$/s.exec(args.join(' ')) ?? [];
  if (options === undefined || !rest || /["'\\]/.test(input)) return undefined;
  const words = args.slice(options.split(' ').length - 1);
  const [, hole] = /-I ?(\S+)/.exec(options) ?? [];
  const lines = input.split('\n').flatMap((line) => line.trim() || []);
  if (hole)
    return { commands: lines.map((line) => words.map((each) => each.split(hole).join(line))) };
  const fields = lines.map((line) => line.split(/\s+/));
  const batches = options.includes('-L')
    ? fields
    : options.includes('-n')
      ? fields.flat().map((field) => [field])
      : [fields.flat()];
  return { commands: batches.map((batch) => [...words, ...batch]) };
}

/** Nothing, for a program that is no wrapper, or has an option that changes what it runs. */
export function unwrapped(
  name: string,
  args: readonly string[],
  input?: string,
): Inner | undefined {
  if (name === 'xargs')
    return input !== undefined && isKnown(input) ? xargs(args, input) : undefined;
  const own = OWN_WORDS.get(name);
  if (!own) return undefined;
  const at = args.findIndex((arg) => !own.test(arg));
  if (args[at]?.startsWith('-')) return undefined;
  return { commands: at < 0 ? [] : [args.slice(at)], asRoot: name === 'sudo' };
}
