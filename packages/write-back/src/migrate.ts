import { respell, withCopies } from '@niwa/config-edit';
import { formatLocation, NiwaError, type Resource } from '@niwa/model';
import { plan } from '@niwa/reconcile/engine';
import { openRepo } from './repo.ts';
import type { Workspace } from './workspace.ts';

export interface Respelt {
  readonly location: string;
  readonly from: string;
  readonly to: string;
}

const declarationCount = (resources: readonly Resource[]): number =>
  resources.reduce((sum, { declarations }) => sum + declarations.length, 0);

/** Gives each string in the config the better spelling that its kind knows. */
export async function migrate(workspace: Workspace): Promise<Respelt[]> {
  const { items } = await plan(workspace, workspace.script.config);
  const respellings = items.flatMap(({ declared, declarations }) => {
    const better = workspace.kinds.get(declared.kind).pull?.respell;
    return declarations.flatMap(({ location }) =>
      better && location ? { location, better: (text: string) => better(text, declared) } : [],
    );
  });
  const { files, changes } = await respell(workspace.machine, respellings);

  if (files.length > 0) {
    const [before, after] = [
      await workspace.evaluate(workspace.machine),
      await workspace.evaluate(withCopies(workspace.machine, files)),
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
    await (await openRepo(workspace)).write('migrate', files);
  }

  return changes.map(({ location, from, to }) => ({
    location: formatLocation(location),
    from,
    to,
  }));
}
