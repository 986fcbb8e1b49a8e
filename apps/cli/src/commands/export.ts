import { groupBy, NiwaError, type Resource, unitName } from '@niwa/model';
import { check, describe } from '@niwa/reconcile/engine';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';
import { printable } from '../ui/text.ts';

export interface ExportFlags extends GlobalFlags {
  readonly markdown?: boolean;
}

function asText(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>&#|~!]|^[-+]|(?<=^\d+)[.)]/g, '\\$&');
}

/** Nothing is markup inside a code span, provided that its fence is longer than any within. */
function asCode(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, space] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + space + printable(text) + space + fence;
}

function markdown(app: App, name: string, resources: readonly Resource[]): string[] {
  const isStep = ({ winner }: Resource): boolean => app.kinds.get(winner.kind).byHand === true;
  const bullet = ({ identity, winner }: Resource): string =>
    `- ${asCode(identity)}${winner.bytes === undefined ? `: ${asText(describe(app, identity, winner))}` : ''}`;
  const units = groupBy(
    resources.filter((each) => !isStep(each)),
    ({ winner }) => unitName(winner),
  );
  const steps = resources.filter(isStep).map(({ winner }) => `- [ ] ${asText(winner.key)}`);
  return [
    `# ${asText(name || 'niwa')}`,
    ...[...units].flatMap(([unit, members]) => [
      '',
      `## ${asText(unit)}`,
      '',
      ...members.map(bullet),
    ]),
    ...(steps.length > 0 ? ['', '## Manual steps', '', ...steps] : []),
  ];
}

export async function run(flags: ExportFlags, terminal: Terminal): Promise<ExitCode> {
  if (!flags.markdown)
    throw new NiwaError('usage', {
      message: 'export needs a format',
      remedy: 'Run `niwa export --markdown`.',
    });
  const app = createApp(flags, terminal);
  const lines = markdown(app, await app.machine.facts.name(), await check(app, app.script.config));
  if (flags.json) terminal.json({ markdown: `${lines.join('\n')}\n` });
  else terminal.print(lines);
  return EXIT.ok;
}
