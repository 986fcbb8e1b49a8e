import { type ParsedScript, parse } from 'unbash';

/** The command that stands in for a line which bash cannot parse. */
export const ODD = '\uFDE1';

/** Each repair parses the whole script again. */
const MOST_PARSED = 20_000_000;

export interface Repaired {
  readonly text: string;
  readonly script: ParsedScript;
  /** The lines that `ODD` stands in for, by number. */
  readonly odd: ReadonlyMap<number, string>;
  /** Where the script stops making sense, if it does. */
  readonly broken?: { readonly line: number; readonly message: string };
}

/** What may stand in for a line. One that opens a block still does, so that its body stays in doubt. */
function standInsFor(line: string): string[] {
  const code = line.trim().replace(/\s+#[^"']*$/, '');
  const [word = ''] = /^\w+/.exec(code) ?? [];
  const loop = line.replace(/^(\s*for\s+\w+)\s*\(([^()]*)\)\s*;?\s*(do\b|$)/, '$1 in $2; $3');
  const inBash = loop === line ? [] : [loop];
  if (/^\}\s*(else|elif|always)\b.*\{$/.test(code)) return [`}; ${ODD} && {`];
  if (code.endsWith('{')) return [`${ODD} && {`];
  if (/^(if|elif)$/.test(word) && !/\b(fi|\})$/.test(code))
    return [`${word} ${ODD}${/\bthen$/.test(code) ? '; then' : ''}`];
  if (word === 'foreach' && !/\bend$/.test(code)) return [`while ${ODD}; do`];
  if (word === 'case' && /\bin$/.test(code)) return [`case $(${ODD}) in`];
  if (/\bdo$/.test(code)) return [...inBash, `while ${ODD}; do`];
  // Without one of these, the body of its block would seem to stand outside it.
  if (/^(fi|done|esac|else|then|do)$/.test(word) || /^[})]|\bthen$|(\\|&&|\|)$/.test(code))
    return [];
  return [...inBash, ODD, ...(/^(for|while|until|repeat)$/.test(word) ? [`while ${ODD}`] : [])];
}

/** Parses a script as bash, with a stand-in for each line that is not bash, such as zsh's own. */
export function repaired(source: string): Repaired {
  let lines = source.split('\n');
  let parsed = 0;
  const attempt = (candidate: string[]): { text: string; script: ParsedScript; line: number } => {
    const text = candidate.join('\n');
    const script = parse(text);
    parsed += text.length;
    const first = Math.min(...(script.errors ?? []).slice(0, 100).map(({ pos }) => pos));
    const line = first > text.length ? first : text.slice(0, first).split('\n').length;
    return { text, script, line };
  };
  const odd = new Map<number, string>();
  let best = attempt(lines);
  repairing: while (Number.isFinite(best.line) && parsed < MOST_PARSED) {
    const at = best.line - 1;
    // `foreach` and `repeat` look like commands, so the parser stumbles only further down.
    const opener = lines.slice(0, at).findLastIndex((line) => /^\s*(foreach|repeat)\s/.test(line));
    for (const index of opener < 0 ? [at] : [opener, at]) {
      const line = lines[index] ?? '';
      if (lines[index - 1]?.endsWith('\\')) continue;
      for (const standIn of standInsFor(line)) {
        const candidate = lines.with(index, standIn);
        const end = /^\s*foreach\s/.test(line)
          ? lines.findIndex((each, to) => to > index && each.trim() === 'end')
          : -1;
        if (end >= 0) candidate[end] = 'done';
        const tried = attempt(candidate);
        if (tried.line <= best.line) continue;
        if (standIn.includes(ODD)) odd.set(index + 1, line.trim());
        [lines, best] = [candidate, tried];
        continue repairing;
      }
    }
    break;
  }
  const { text, script, line } = best;
  const [error] = script.errors ?? [];
  if (!error) return { text, script, odd };
  // Like a shell, it gets as far as the statement with the mistake.
  const { commands } = script;
  const faulty = commands.findIndex(({ pos }, at) => {
    const end = commands[at + 1]?.pos ?? text.length;
    return end > error.pos || parse(text.slice(pos, end)).errors?.length;
  });
  const from = commands[faulty]?.pos;
  const start = from === undefined ? line : Math.min(line, text.slice(0, from).split('\n').length);
  const whole = { ...script, commands: commands.slice(0, Math.max(faulty, 0)) };
  return { text, script: whole, odd, broken: { line: start, message: error.message } };
}
