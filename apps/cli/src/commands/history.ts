import type { HistoryReport } from '@niwa/sdk';
import type { App } from '@niwa/sdk/internal/app';
import { history } from '@niwa/sdk/internal/verbs/history';
import { count } from '@niwa/sdk/internal/words';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';
import { type Line, padding, paragraphs, tone, width } from '../ui/text.ts';

const STEPS_SHOWN = 4;

/** An effect's name as words: `FileWritten` is "file written". */
function inWords(name: string): string {
  return name.replace(/(?<=.)(?=[A-Z])/g, ' ').toLowerCase();
}

function entryLines(
  { shown }: Pick<App, 'shown'>,
  entry: HistoryReport['applies'][number],
  all: boolean,
): Line[] {
  const { id, verb, when, steps } = entry;
  const listed = steps
    .slice(0, all ? undefined : STEPS_SHOWN)
    .map((step) => ({ ...step, identity: shown(step.identity) }));
  const columns = listed.reduce((most, { identity }) => Math.max(most, width(identity)), 0);
  const hidden = steps.length - listed.length;
  return [
    [
      tone('strong', `${verb} ${id}`),
      tone('quiet', `  ${when ?? 'undated'}  ${count(steps.length, 'step')}`),
    ],
    ...listed.map(
      ({ identity, effect }): Line => [
        `  ${identity}${padding(identity, columns)}  `,
        tone('quiet', inWords(effect)),
      ],
    ),
    ...(hidden > 0 ? [[tone('quiet', `  and ${hidden} more (-v lists them)`)]] : []),
  ];
}

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const app = await open(flags, terminal);
  const report = await history(app);
  const entries = report.applies;
  if (flags.json) terminal.json(report);
  else if (entries.length === 0) terminal.print(['No apply has changed anything yet.']);
  else
    terminal.print(paragraphs(...entries.map((entry) => entryLines(app, entry, !!flags.verbose))));
  return EXIT.ok;
}
