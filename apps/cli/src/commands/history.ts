import { type Entry, effectName } from '@niwa/model';
import { readJournal } from '@niwa/reconcile/engine';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import { count, type Line, padding, paragraphs, tone, width } from '../ui/text.ts';

const STEPS_SHOWN = 4;

/** An effect's name as words: `FileWritten` is "file written". */
function inWords(name: string): string {
  return name.replace(/(?<=.)(?=[A-Z])/g, ' ').toLowerCase();
}

function entryLines({ id, when, steps }: Entry, all: boolean): Line[] {
  const shown = all ? steps : steps.slice(0, STEPS_SHOWN);
  const columns = shown.reduce((most, { identity }) => Math.max(most, width(identity)), 0);
  const hidden = steps.length - shown.length;
  return [
    [
      tone('strong', `apply ${id}`),
      tone('quiet', `  ${when ?? 'undated'}  ${count(steps.length, 'step')}`),
    ],
    ...shown.map(
      ({ identity, effect }): Line => [
        `  ${identity}${padding(identity, columns)}  `,
        tone('quiet', inWords(effectName(effect))),
      ],
    ),
    ...(hidden > 0 ? [[tone('quiet', `  and ${hidden} more (-v lists them)`)]] : []),
  ];
}

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const { applies } = await readJournal(createApp(flags, terminal));
  const entries = applies.filter(({ steps }) => steps.length > 0).reverse();
  if (flags.json) {
    terminal.json({
      applies: entries.map(({ id, when, steps }) => ({
        id,
        steps: steps.map(({ identity, effect }) => ({ effect: effectName(effect), identity })),
        when: when ?? null,
      })),
    });
  } else if (entries.length === 0) {
    terminal.print(['No apply has changed anything yet.']);
  } else {
    terminal.print(paragraphs(...entries.map((entry) => entryLines(entry, !!flags.verbose))));
  }
  return EXIT.ok;
}
