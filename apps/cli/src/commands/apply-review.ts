import type { Identity } from '@niwa/model';
import type { DescribedItem } from '@niwa/sdk/internal/items';
import type { Decisions, Review } from '@niwa/sdk/internal/verbs/apply';
import { count } from '@niwa/sdk/internal/words';
import { agrees, cancelled, choose, confirm } from '../ui/prompts.ts';
import { rowLines } from '../ui/rows.ts';
import type { Terminal } from '../ui/terminal.ts';
import type { Line } from '../ui/text.ts';
import { itemDiff, itemRow } from '../views/item.ts';

function show(terminal: Terminal, items: readonly DescribedItem[], grouped: boolean): void {
  const rows = items.map((item) => ({
    ...itemRow(item),
    ...(!grouped && { group: undefined }),
  }));
  terminal.warn(rowLines(rows, terminal.animated));
}

export function privilegedLines(terminal: Terminal, items: readonly DescribedItem[]): Line[] {
  const rows = items.map((item) => ({ ...itemRow(item), group: 'as an administrator' }));
  return rows.length > 0 ? [...rowLines(rows, terminal.animated), ''] : [];
}

function showChanges(terminal: Terminal, changes: readonly DescribedItem[]): void {
  const asAdministrator = changes.filter(({ privileged }) => privileged);
  const asUser = changes.filter(({ privileged }) => !privileged);
  terminal.warn(privilegedLines(terminal, asAdministrator));
  show(terminal, asUser, true);
  terminal.warn(['']);
}

/** Asks about one resource, showing its diff as often as that is asked for. */
async function askAbout<Key extends string>(
  terminal: Terminal,
  item: DescribedItem,
  choices: Readonly<Record<Key | 'd', string>>,
  usual: NoInfer<Key>,
): Promise<Key | undefined> {
  show(terminal, [item], false);
  for (;;) {
    const answer = await choose<Key | 'd'>(terminal, '   ', choices, usual);
    if (answer !== 'd') return answer;
    const diff = await itemDiff(item, terminal.decorated);
    terminal.warn(diff.length > 0 ? diff : ['    The line above is the whole difference.']);
  }
}

async function askWhatToForce(
  terminal: Terminal,
  left: readonly DescribedItem[],
): Promise<DescribedItem[]> {
  const forced: DescribedItem[] = [];
  for (const item of left) {
    const choices = { c: "use the config's", d: 'diff', l: 'leave it' };
    const answer = await askAbout(terminal, item, choices, 'l');
    if (answer === undefined) break;
    if (answer === 'c') forced.push(item);
  }
  return forced;
}

async function askWhatToPass(
  terminal: Terminal,
  work: readonly DescribedItem[],
): Promise<Identity[]> {
  const passed: Identity[] = [];
  for (const item of work) {
    const choices = { y: 'yes', s: 'skip', d: 'diff', a: 'all', q: 'quit' };
    const answer = await askAbout(terminal, item, choices, 'y');
    if (answer === undefined || answer === 'q') throw cancelled();
    if (answer === 'a') break;
    if (answer === 's') passed.push(item.identity);
  }
  return passed;
}

/** A no cannot call off a run that is under way, so it passes over this work alone. */
async function askAboutUnforeseen(
  terminal: Terminal,
  work: readonly DescribedItem[],
  signal: AbortSignal | undefined,
): Promise<Identity[]> {
  terminal.warn(['', 'The steps so far have revealed work that the plan did not show.', '']);
  showChanges(terminal, work);
  const isAgreed = await agrees(terminal, `Apply ${count(work.length, 'more change')}?`, signal);
  return isAgreed ? [] : work.map(({ identity }) => identity);
}

/** The questions that an apply asks on a terminal. */
export async function askPerson(
  terminal: Terminal,
  { work, left, again, unforeseen }: Review,
  oneByOne: boolean,
): Promise<Decisions> {
  if (unforeseen)
    return { force: [], pass: await askAboutUnforeseen(terminal, work, unforeseen.signal) };
  if (again)
    terminal.warn([
      '',
      'The config or the machine changed while niwa was waiting, so here it is again.',
      '',
    ]);
  const forced = await askWhatToForce(terminal, left);
  const force = forced.map(({ identity }) => identity);
  if (oneByOne) return { force, pass: await askWhatToPass(terminal, work) };

  const changes = [...work, ...forced];
  if (changes.length > 0) {
    if (left.length > 0) terminal.warn(['']);
    showChanges(terminal, changes);
    await confirm(terminal, `Apply ${count(changes.length, 'change')}?`);
  }
  return { force, pass: [] };
}
