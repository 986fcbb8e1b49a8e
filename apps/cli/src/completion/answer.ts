import os from 'node:os';
import type { Offer } from '@niwa/sdk/internal/verbs/complete';
import { printable } from '../ui/text.ts';
import { grammar, type Help } from './grammar.ts';
import { forBash, readLine, type TypedLine } from './line.ts';

const KNOWN: Offer = { targets: 'known' };

/** By verb, or by verb and flag. A flag here takes all the words that follow it. */
const OFFERS: ReadonlyMap<string, Offer> = new Map<string, Offer>([
  ['explain', KNOWN],
  ['remove', KNOWN],
  ['forget', KNOWN],
  ['pull', KNOWN],
  ['pull --remove', { targets: 'undeclared' }],
  ['edit', { targets: 'declared' }],
  ['apply --force', { targets: 'declared' }],
  ['undo', { targets: 'undoable' }],
  ['upgrade', { targets: 'upgradable' }],
  ['update', { names: 'pins' }],
  ['tag', { names: 'tags' }],
]);

/** The flags that take one value. A folder is left to the shell. */
const VALUES: ReadonlyMap<string, Offer | undefined> = new Map<string, Offer | undefined>([
  ['--to', { names: 'modules' }],
  ['--only', { names: 'units' }],
  ['--config', undefined],
  ['--sandbox-dir', undefined],
]);

const apart = (word: string): string[] => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? [word];

async function offered(offer: Offer, words: readonly string[], typed: string): Promise<string[]> {
  const folder = (flag: string): string | undefined =>
    words
      .find((_, at) => words[at - 1] === flag)
      ?.replace(/^(~|\$HOME)(?=\/|$)/, () => os.homedir());
  const { openApp } = await import('@niwa/sdk/internal/app');
  const { completions } = await import('@niwa/sdk/internal/verbs/complete');
  const where = { config: folder('--config'), sandbox: folder('--sandbox-dir') };
  const app = await openApp({ ...where, unattended: true });
  return (await completions(app, offer, typed)).filter((word) => !app.scan.words(word));
}

const verbAndOperands = (words: readonly string[]): string[] =>
  words.filter((word, at) => !word.startsWith('-') && !VALUES.has(words[at - 1] ?? ''));

async function candidates(line: TypedLine, help: Help): Promise<string[]> {
  const words = [...line.words, line.typed].flatMap(apart);
  const typed = words.pop() ?? '';
  const previous = words.at(-1) ?? '';
  const [verb, ...operands] = verbAndOperands(words);
  const flag = words.findLast((word) => word.startsWith('-'));
  const offer = VALUES.has(previous)
    ? VALUES.get(previous)
    : (OFFERS.get(`${verb} ${flag}`) ?? OFFERS.get(`${verb}`));

  if (typed.startsWith('-')) return grammar(help, verb, typed);
  if (offer) {
    const joined = line.typed.slice(0, line.typed.length - typed.length);
    return (await offered(offer, words, typed)).map((word) => joined + word);
  }
  if (VALUES.has(previous) || operands.length > 0) return [];
  if (verb === 'add') return (await import('@niwa/sdk/internal/verbs/add')).addableWords();
  return grammar(help, verb, typed);
}

/** Answers `--complete-in SHELL LINE [TAIL]`: the line is cut at the cursor, and the tail is bash's. */
export async function answer([form, ...args]: readonly string[], help: Help): Promise<string[]> {
  // A saved script of niwa 0.2 asks `--complete WORD…`. bash's expands the answer, so it gets no target.
  if (form === '--complete')
    return grammar(help, verbAndOperands(args.slice(0, -1))[0], args.at(-1) ?? '');

  const [shell, text = '', tail = ''] = args;
  const line = readLine(text);
  // A complaint would land in the middle of the person's line.
  const found = await candidates(line, help).catch(() => []);
  return [...new Set(found)]
    .filter((word) => word.startsWith(line.typed) && word === printable(word) && !/\t/.test(word))
    .sort()
    .map((word) => (shell === 'bash' ? forBash(line, tail, word) : word));
}
