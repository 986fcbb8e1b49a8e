import { type Entry, effectName } from '@niwa/model';
import { readJournal, verbOf } from '@niwa/reconcile/engine';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import { count, type Line, padding, paragraphs, tone, width } from '../ui/text.ts';
import { shown } from '../views/item.ts';

const STEPS_SHOWN = 4;

/** An effect's name as words: `FileWritten` is "file written". */
function inWords(name: string): string {
  return name.replace(/(?<=.)(?=[A-Z])/g, ' ').toLowerCase();
}

function entryLines(app: App, entry: Entry, all: boolean): Line[] {
  const { id, when, steps } = entry;
  const listed = steps
    .slice(0, all ? undefined : STEPS_SHOWN)
    .map((step) => ({ ...step, identity: shown(app, step.identity) }));
  const columns = listed.reduce((most, { identity }) => Math.max(most, width(identity)), 0);
  const hidden = steps.length - listed.length;
  return [
    [
      tone('strong', `${verbOf(app, entry)} ${id}`),
      tone('quiet', `  ${when ?? 'undated'}  ${count(steps.length, 'step')}`),
    ],
    ...listed.map(
      ({ identity, effect }): Line => [
        `  ${identity}${padding(identity, columns)}  `,
        tone('quiet', inWords(effectName(effect))),
      ],
    ),
    ...(hidden > 0 ? [[tone('quiet', `  and ${hidden} more (-v lists them)`)]] : []),
  ];
}

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const { applies } = await readJournal(app);
  const entries = applies.filter(({ steps }) => steps.length > 0).reverse();
  if (flags.json) {
    terminal.json({
      applies: entries.map((entry) => ({
        id: entry.id,
        steps: entry.steps.map(({ identity, effect }) => ({
          effect: effectName(effect),
          identity,
        })),
        verb: verbOf(app, entry),
        when: entry.when ?? null,
      })),
    });
  } else if (entries.length === 0) {
    terminal.print(['No apply has changed anything yet.']);
  } else {
    terminal.print(paragraphs(...entries.map((entry) => entryLines(app, entry, !!flags.verbose))));
  }
  return EXIT.ok;
}
