import { respell, withCopies } from '@niwa/config-edit';
import { formatLocation, NiwaError, type Resource } from '@niwa/model';
import { plan } from '@niwa/reconcile/engine';
import { createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { writeToRepo } from '../pulling/edits.ts';
import type { Terminal } from '../ui/terminal.ts';
import { columns } from '../ui/text.ts';

const declarationCount = (resources: readonly Resource[]): number =>
  resources.reduce((sum, { declarations }) => sum + declarations.length, 0);

export async function run(flags: GlobalFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const { items } = await plan(app, app.script.config);
  const respellings = items.flatMap(({ declared, declarations }) => {
    const better = app.kinds.get(declared.kind).pull?.respell;
    return declarations.flatMap(({ location }) =>
      better && location ? { location, better: (text: string) => better(text, declared) } : [],
    );
  });
  const { files, changes } = await respell(app.machine, respellings);

  if (files.length > 0) {
    const [before, after] = [
      await app.evaluate(app.machine),
      await app.evaluate(withCopies(app.machine, files)),
    ];
    const known = new Set(before.map(({ identity }) => identity));
    const stray = after.find(
      ({ identity, winner }) =>
        !known.has(identity) && !changes.some(({ to }) => to.toLowerCase().endsWith(winner.key)),
    );
    if (stray || declarationCount(before) !== declarationCount(after)) {
      throw new NiwaError('config', {
        message: 'these edits would change what the config declares, so none was made',
        output: changes
          .map(({ location, from, to }) => `${formatLocation(location)}: ${from} → ${to}`)
          .join('\n'),
        remedy: 'Make them by hand.',
      });
    }
    await writeToRepo(app, files, 'migrate');
  }

  const rows = changes.map(({ location, from, to }) => ({
    location: formatLocation(location),
    from,
    to,
  }));
  if (flags.json) terminal.json({ changes: rows, ok: true });
  else
    terminal.print(
      rows.length > 0
        ? columns(rows.map(({ location, from, to }) => [location, `${from} → ${to}`]))
        : ['Nothing needs migrating.'],
    );
  return EXIT.ok;
}
