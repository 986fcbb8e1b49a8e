import { usageError } from '@niwa/sdk/internal/diagnostics';
import { type Inventory, inventory } from '@niwa/sdk/internal/verbs/export';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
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

function markdown({ name, units, steps }: Inventory): string[] {
  return [
    `# ${asText(name || 'niwa')}`,
    ...[...units].flatMap(([unit, members]) => [
      '',
      `## ${asText(unit)}`,
      '',
      ...members.map(
        ({ identity, detail }) =>
          `- ${asCode(identity)}${detail === undefined ? '' : `: ${asText(detail)}`}`,
      ),
    ]),
    ...(steps.length > 0
      ? ['', '## Manual steps', '', ...steps.map((step) => `- [ ] ${asText(step)}`)]
      : []),
  ];
}

export async function run(flags: ExportFlags, terminal: Terminal): Promise<ExitCode> {
  if (!flags.markdown) throw usageError('export needs a format', 'Run `niwa export --markdown`.');
  const lines = markdown(await inventory(await open(flags, terminal)));
  if (flags.json) terminal.json({ markdown: `${lines.join('\n')}\n` });
  else terminal.print(lines);
  return EXIT.ok;
}
