import { inTurn, UNTYPED } from '@niwa/kind';
import type { Attempt, Kind, Machine, Observation, Tools } from '@niwa/model';
import { brewFor, brewProblem } from './brew.ts';
import { findBrewed, findInstallation, NO_HOMEBREW } from './installation.ts';
import { normalise } from './names.ts';
import { openShelf } from './shelf.ts';

/** `brew services start` writes a file that `stop` deletes. It means registered, not running. */
function isRegistered(machine: Machine, key: string): boolean {
  const { files, paths, platform } = machine;
  const name = openShelf(machine, 'formula').canonical(key);
  // A service that was started with sudo is a daemon.
  const daemons = machine.locate('/Library/LaunchDaemons');
  const [folders, ending, legacy] =
    platform === 'darwin'
      ? [[`${paths.home}/Library/LaunchAgents`, daemons], '.plist', 'homebrew.mxcl']
      : [[`${paths.home}/.config/systemd/user`], '.service', 'homebrew'];
  // A formula may choose a label of its own, and keeps the file for it at the top of its keg.
  const own = files
    .list(`${findInstallation(machine).prefix}/opt/${name}`)
    .flatMap((entry) => (entry.name.endsWith(ending) ? entry.name : []));
  return [`sh.brew.${name}${ending}`, `${legacy}.${name}${ending}`, ...own].some((file) =>
    folders.some((folder) => files.stat(`${folder}/${file}`)),
  );
}

async function service(
  machine: Machine,
  tools: Tools,
  verb: 'start' | 'stop',
  key: string,
): Promise<Attempt> {
  // An interruption must not stop the clearing up as well.
  const clear = brewFor(machine, { ...tools, signal: undefined }, false);
  const completion = await brewFor(machine, tools, false)('services', verb, key);
  if (!completion.failure) return { status: 'tried' };
  // A start that fails leaves its file, which would pass for a started service ever after.
  if (verb === 'start' && isRegistered(machine, key)) await clear('services', 'stop', key);
  return { status: 'failed', problem: brewProblem(`${verb} ${key}`, completion) };
}

export function serviceProvider(machine: Machine): Kind {
  const observe = (key: string): Observation => {
    if (isRegistered(machine, key)) return { status: 'present', actual: { spec: {} } };
    return findBrewed(machine, 'brew')
      ? { status: 'absent' }
      : { status: 'unknown', problem: NO_HOMEBREW, lacks: 'brew' };
  };
  return {
    name: 'brew.service',
    spec: UNTYPED,
    identity: {
      normalise,
      occupies: (key) => ({
        at: `brew.service:${openShelf(machine, 'formula').canonical(key)}`,
        aliased: true,
      }),
    },
    read: {
      observe: async (lookups) => lookups.map(({ key }) => observe(key)),
      holds: () => true,
    },
    write: {
      batchSize: 1,
      prepare: ({ removal }) => (removal ? 'BrewServiceStopped' : 'BrewServiceStarted'),
      apply: (changes, tools) =>
        inTurn(changes, ({ key }) => service(machine, tools, 'start', key)),
      remove: (changes, tools) =>
        inTurn(changes, ({ key }) => service(machine, tools, 'stop', key)),
      reverse: (reversals, tools) =>
        inTurn(reversals, ({ key, step }) =>
          service(machine, tools, step.made === null ? 'start' : 'stop', key),
        ),
    },
    show: {
      describe: () => 'started',
      summarise: () => 'start',
    },
  };
}
