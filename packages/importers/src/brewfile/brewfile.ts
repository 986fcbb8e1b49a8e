import {
  type EntryReader,
  type Finding,
  type Importer,
  type Line,
  nestsTooDeeply,
  notCarried,
  nth,
  type Origin,
  reasonOf,
} from '@niwa/kind/importing';
import { LIMITS } from '@niwa/model';
import { type Call, IS_CODE, readCall, statementsOf } from './ruby.ts';

const OPENS_BLOCK =
  /^(if|unless|case|while|until|for|def|begin)\b|= (if|unless|case|begin)\b|\bdo( \|.*\|)?$/s;
const ON_A_MAC = /^(if OS\.mac\?|unless OS\.linux\?)$/;

function readersOf(importers: readonly Importer[], type: string): EntryReader[] {
  return importers.flatMap(
    ({ entries = {} }) => (Object.hasOwn(entries, type) && entries[type]) || [],
  );
}

/** What an entry comes to, and the options that this accounts for. */
function linesOf(
  { name: type, args: [name, ...rest], options }: Call,
  readers: readonly EntryReader[],
): [Line[], string[]] {
  if (type === 'cask_args') notCarried("niwa installs casks with Homebrew's own defaults");
  if (typeof name !== 'string') notCarried(IS_CODE);
  if (readers.length === 0)
    notCarried(`niwa has no kind for "${type}" entries; niwa.resource can define one`);
  const answers = readers.map((reader) => reader.read({ name, rest, options }));
  return [answers.flatMap(({ lines }) => lines), answers.flatMap(({ known = [] }) => known)];
}

function entry(
  importers: readonly Importer[],
  origin: Origin,
  tokens: readonly string[],
  conditions: readonly string[],
): Finding[] {
  const findings: Finding[] = [];
  const readers = readersOf(importers, tokens[0] ?? '');
  const topic = readers.some(({ macOnly }) => macOnly) ? 'apps' : 'cli';
  const reason = reasonOf(() => {
    const call = readCall(tokens);
    const needless = (condition: string): boolean => topic === 'apps' && ON_A_MAC.test(condition);
    if (!conditions.every(needless)) notCarried('it depends on a condition');
    const [lines, known] = linesOf(call, readers);
    findings.push(...lines.map((line, index) => ({ ...nth(origin, index), ...line })));
    const left = Object.keys(call.options).filter((option) => !known.includes(option));
    if (left.length > 0) {
      const reason = `it is carried, but not its ${left.length > 1 ? 'options' : 'option'} ${left.join(', ')}`;
      findings.push({ ...nth(origin, lines.length), topic, reason });
    }
  });
  return reason ? [{ ...origin, topic, reason }] : findings;
}

export function readBrewfile(
  file: string,
  text: string,
  importers: readonly Importer[],
): Finding[] {
  const blocks: string[] = [];
  /** The conditions under which the file has not ended by now. */
  const guards: string[] = [];
  return statementsOf(text).flatMap(({ tokens, ...place }): Finding | Finding[] => {
    const origin = { file, ...place };
    const bare = tokens.filter((token) => !/^["']/.test(token)).join(' ');
    const comments: Finding = { ...origin, topic: 'cli' };
    if (/^(else|elsif|when|end)\b/.test(bare) && blocks.pop() !== undefined) {
      if (tokens[0] !== 'end') blocks.push(bare);
      return comments;
    }
    if (OPENS_BLOCK.test(bare) && tokens.at(-1) !== 'end') {
      if (blocks.push(bare) > LIMITS.nesting) throw nestsTooDeeply(origin);
      return ON_A_MAC.test(bare) ? comments : { ...comments, reason: IS_CODE };
    }
    if (tokens.length === 0) return comments;
    const split = tokens.findIndex((token) => token === 'if' || token === 'unless');
    if (
      guards.length === 0 &&
      /^(return|exit|abort|raise)\b/.test(bare) &&
      !/ unless OS\.mac\?$/.test(bare)
    ) {
      guards.push(bare);
      return { ...comments, reason: IS_CODE };
    }
    return split <= 0
      ? entry(importers, origin, tokens, [...guards, ...blocks])
      : entry(importers, origin, tokens.slice(0, split), [
          ...guards,
          ...blocks,
          tokens.slice(split).join(' '),
        ]);
  });
}
