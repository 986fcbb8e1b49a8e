import type { Identity, PlanItem } from '@niwa/model';
import type { Preview } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { cancelled, choose, confirm } from '../ui/prompts.ts';
import { rowLines } from '../ui/rows.ts';
import { count, type Line } from '../ui/text.ts';
import { itemDiff, itemRow } from '../views/item.ts';

function show(app: App, items: readonly PlanItem[], grouped: boolean): void {
  const rows = items.map((item) => ({
    ...itemRow(app, item),
    ...(!grouped && { group: undefined }),
  }));
  app.terminal.warn(rowLines(rows, app.terminal.animated));
}

export function privilegedLines(app: App, items: readonly PlanItem[]): Line[] {
  const rows = items.map((item) => ({ ...itemRow(app, item), group: 'as an administrator' }));
  return rows.length > 0 ? [...rowLines(rows, app.terminal.animated), ''] : [];
}

/** Asks about one resource, showing its diff as often as that is asked for. */
async function askAbout<Key extends string>(
  app: App,
  item: PlanItem,
  choices: Readonly<Record<Key | 'd', string>>,
  usual: NoInfer<Key>,
): Promise<Key | undefined> {
  show(app, [item], false);
  for (;;) {
    const answer = await choose<Key | 'd'>(app.terminal, '   ', choices, usual);
    if (answer !== 'd') return answer;
    const diff = itemDiff(app, item);
    app.terminal.warn(diff.length > 0 ? diff : ['    The line above is the whole difference.']);
  }
}

async function askWhatToForce(app: App, left: readonly PlanItem[]): Promise<PlanItem[]> {
  const forced: PlanItem[] = [];
  for (const item of left) {
    const choices = { c: "use the config's", d: 'diff', l: 'leave it' };
    const answer = await askAbout(app, item, choices, 'l');
    if (answer === undefined) break;
    if (answer === 'c') forced.push(item);
  }
  return forced;
}

async function askWhatToPass(app: App, work: readonly PlanItem[]): Promise<Identity[]> {
  const passed: Identity[] = [];
  for (const item of work) {
    const choices = { y: 'yes', s: 'skip', d: 'diff', a: 'all', q: 'quit' };
    const answer = await askAbout(app, item, choices, 'y');
    if (answer === undefined || answer === 'q') throw cancelled();
    if (answer === 'a') break;
    if (answer === 's') passed.push(item.identity);
  }
  return passed;
}

/** The questions that come before an apply on a terminal. */
export async function askPerson(
  app: App,
  { work, left }: Preview,
  oneByOne: boolean,
): Promise<{ force: Identity[]; pass: Identity[] }> {
  const forced = await askWhatToForce(app, left);
  const force = forced.map(({ identity }) => identity);
  if (oneByOne) return { force, pass: await askWhatToPass(app, work) };

  const changes = [...work, ...forced];
  if (changes.length > 0) {
    if (left.length > 0) app.terminal.warn(['']);
    app.terminal.warn(
      privilegedLines(
        app,
        changes.filter(({ winner }) => winner.privileged),
      ),
    );
    show(
      app,
      changes.filter(({ winner }) => !winner.privileged),
      true,
    );
    app.terminal.warn(['']);
    await confirm(app.terminal, `Apply ${count(changes.length, 'change')}?`);
  }
  return { force, pass: [] };
}
