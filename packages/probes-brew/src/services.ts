import {
  type Attempt,
  inTurn,
  type Machine,
  type Observation,
  type Provider,
  type Tools,
} from '@niwa/model';
import { brewFor, brewProblem } from './brew.ts';
import { findInstallation, NO_HOMEBREW } from './installation.ts';
import { normalise } from './packages.ts';
import { cellar } from './shelf.ts';

/** `brew services start` writes a file that `stop` deletes. It means registered, not running. */
function isRegistered(machine: Machine, key: string): boolean {
  const { files, paths, platform } = machine;
  const installation = findInstallation(machine);
  const name = cellar(machine, installation).canonical(key);
  const [folder, ending, legacy] =
    platform === 'darwin'
      ? [`${paths.home}/Library/LaunchAgents`, '.plist', 'homebrew.mxcl']
      : [`${paths.home}/.config/systemd/user`, '.service', 'homebrew'];
  // A formula may choose a label of its own, and keeps the file for it at the top of its keg.
  const own = files
    .list(`${installation.prefix}/opt/${name}`)
    .flatMap((entry) => (entry.name.endsWith(ending) ? entry.name : []));
  return [`sh.brew.${name}${ending}`, `${legacy}.${name}${ending}`, ...own].some((file) =>
    files.stat(`${folder}/${file}`),
  );
}

async function service(tools: Tools, verb: 'start' | 'stop', key: string): Promise<Attempt> {
  const completion = await brewFor(tools, false)('services', verb, key);
  return completion.failure
    ? { status: 'failed', problem: brewProblem(`${verb} ${key}`, completion) }
    : { status: 'tried' };
}

export function serviceProvider(machine: Machine): Provider {
  const observe = (key: string): Observation => {
    if (isRegistered(machine, key)) return { status: 'present', actual: { spec: {} } };
    return machine.findProgram('brew')
      ? { status: 'absent' }
      : { status: 'unknown', problem: NO_HOMEBREW, lacks: 'brew' };
  };
  return {
    kind: 'brew.service',
    batchSize: 1,
    normalise,
    occupies: (key) => ({
      at: `brew.service:${cellar(machine, findInstallation(machine)).canonical(key)}`,
      aliased: true,
    }),
    observe: async (subjects) => subjects.map(({ key }) => observe(key)),
    holds: () => true,
    describe: () => 'started',
    summarise: () => 'start',
    prepare: ({ removal }) => (removal ? 'BrewServiceStopped' : 'BrewServiceStarted'),
    apply: (changes, tools) => inTurn(changes, ({ key }) => service(tools, 'start', key)),
    remove: (changes, tools) => inTurn(changes, ({ key }) => service(tools, 'stop', key)),
    reverse: (reversals, tools) =>
      inTurn(reversals, ({ key, step }) =>
        service(tools, step.made === null ? 'start' : 'stop', key),
      ),
  };
}
