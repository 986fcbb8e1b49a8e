import {
  defineCall,
  defineKind,
  inLuau,
  inTurn,
  type KindDefinition,
  refuse,
  type Surroundings,
} from '@niwa/kind';
import {
  type Actual,
  type Attempt,
  type Machine,
  mergeResults,
  type Observation,
  type Tools,
} from '@niwa/model';
import * as z from 'zod';
import { brewFor, brewProblem } from '../homebrew/brew.ts';
import { findInstallation, NO_HOMEBREW } from '../homebrew/installation.ts';
import { normalise } from '../homebrew/names.ts';
import { KINDS, naming, onePackage } from '../package/calls.ts';
import { openShelf } from '../package/shelf.ts';

const NAME = 'brew.service';

const spec = z.object({});

const call = defineCall({
  name: NAME,
  doc: 'A formula, or a list of them, installed and registered as a service.',
  // `optional` passes the check only so that its refusal can say what to write instead.
  parameters: () => ({ names: naming(inLuau('{ name: string }', onePackage.clone())) }),
  invoke(scope, { names }) {
    const isTable = typeof names === 'object' && 'name' in names;
    if (isTable && names.optional) {
      refuse({
        message: 'a service cannot be optional',
        remedy: 'Put it inside niwa.try.',
        mark: 'optional',
      });
    }
    const keys = isTable ? [names.name] : [names].flat();
    for (const key of keys) scope.declare({ kind: KINDS.formula, key, spec: {} });
    return {
      result: mergeResults(keys.map((key) => scope.declare({ kind: NAME, key, spec: {} }))),
    };
  },
});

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
  const clear = brewFor({ ...tools, signal: undefined }, false);
  const completion = await brewFor(tools, false)('services', verb, key);
  if (!completion.failure) return { status: 'tried' };
  // A start that fails leaves its file, which would pass for a started service ever after.
  if (verb === 'start' && isRegistered(machine, key)) await clear('services', 'stop', key);
  return { status: 'failed', problem: brewProblem(`${verb} ${key}`, completion) };
}

/** Formulae that `brew services` has started. */
export default function services({ machine }: Surroundings): KindDefinition {
  const observe = (key: string): Observation<Actual<z.infer<typeof spec>>> => {
    if (isRegistered(machine, key)) return { status: 'present', actual: { spec: {} } };
    return machine.findProgram('brew') ? { status: 'absent' } : NO_HOMEBREW;
  };
  return defineKind({
    name: NAME,
    spec,
    topic: 'Homebrew',
    imports: () => import('./imports.ts'),
    calls: [call],
    identity: {
      normalise,
      occupies: (key) => ({
        at: `${NAME}:${openShelf(machine, 'formula').canonical(key)}`,
        aliased: true,
      }),
    },
    read: {
      observe: async (lookups) => lookups.map(({ key }) => observe(key)),
      holds: () => true,
    },
    write: {
      batchSize: 1,
      needs: ({ key }, earlier) => earlier.kind.startsWith('brew.') && earlier.key === key,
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
  });
}
