import { type Adder, inTurn, runAll, UNTYPED } from '@niwa/kind';
import {
  type Attempt,
  type Kind,
  type Lookup,
  lastLines,
  type Machine,
  NiwaError,
  type Observation,
  type Reversal,
  type Tools,
  textField,
} from '@niwa/model';
import { findBrewed } from './installation.ts';
import { withRemark } from './remarks.ts';
import { removalOf, versionRemark } from './reversal.ts';

/** Xcode is many gigabytes. */
const INSTALL_SECONDS = 4 * 60 * 60;
const NO_MAS = {
  message: 'mas is not installed',
  remedy: 'Declare niwa.brew.formula "mas" above it.',
};

/** By id. A row is `497799835  Xcode  (26.4)`, and a name may hold brackets of its own. */
async function listApps(machine: Machine): Promise<Map<string, { name: string; version: string }>> {
  const { failure, stdout, stderr } = await machine.query({
    program: findBrewed(machine, 'mas') ?? 'mas',
    args: ['list'],
    seconds: 120,
  });
  if (failure) {
    throw new NiwaError('machine', {
      message: `the App Store's apps could not be listed: ${failure}`,
      output: lastLines(stderr),
      remedy: 'See that `mas list` works.',
    });
  }
  const rows = stdout.matchAll(/^ *(\d+) +(.*\S) +\(([^()]*)\) *$/gm);
  return new Map(
    Array.from(rows, ([, id = '', name = '', version = '']) => [id, { name, version }]),
  );
}

/** mas learns an app's id from Spotlight, and misses one that is not indexed. */
function unlisted(machine: Machine, { declared, acknowledged }: Lookup): Observation {
  const app = `/Applications/${textField((declared ?? acknowledged)?.spec, 'name')}.app`;
  if (!machine.files.stat(machine.locate(`${app}/Contents/_MASReceipt/receipt`)))
    return { status: 'absent' };
  const problem = {
    message: `${app} is from the App Store, but mas does not list it under this id`,
    remedy: 'Check the id, and that Spotlight indexes /Applications.',
  };
  return { status: 'unknown', problem };
}

/** mas runs as the user, and calls sudo itself. */
function mas(machine: Machine, { writer, signal }: Tools, ...args: string[]): Promise<Attempt> {
  const program = findBrewed(machine, 'mas') ?? 'mas';
  return runAll(writer, [{ program, args, seconds: INSTALL_SECONDS, mayPrompt: true, signal }]);
}

/**
 * `install` takes only what the account already has; `get` also acquires a free app. On a new Mac
 * both fail until somebody signs in, which must not hold up the rest of a config.
 */
async function install(machine: Machine, tools: Tools, id: string): Promise<Attempt> {
  const first = await mas(machine, tools, 'install', id);
  const attempt =
    first.status === 'tried' || tools.signal?.aborted
      ? first
      : await mas(machine, tools, 'get', id);
  if (!('problem' in attempt)) return attempt;
  const remedy =
    'Sign in to the App Store, buy the app if it costs money, and run niwa in a terminal.';
  return { ...attempt, alone: true, problem: { ...attempt.problem, remedy } };
}

async function bringBack(
  machine: Machine,
  tools: Tools,
  { key, step }: Reversal,
): Promise<Attempt> {
  const attempt = await install(machine, tools, key);
  if (attempt.status !== 'tried') return attempt;
  return withRemark(attempt, versionRemark(step, (await listApps(machine)).get(key)?.version));
}

export function appStoreProvider(machine: Machine): Kind {
  return {
    name: 'mas',
    platforms: ['darwin'],
    spec: UNTYPED,
    read: {
      async observe(lookups) {
        if (!findBrewed(machine, 'mas'))
          return lookups.map(() => ({ status: 'unknown', problem: NO_MAS, lacks: 'mas' }));
        const apps = await listApps(machine);
        return lookups.map((lookup) => {
          const app = apps.get(lookup.key);
          return app
            ? { status: 'present', actual: { spec: { name: app.name }, version: app.version } }
            : unlisted(machine, lookup);
        });
      },
      holds: () => true,
    },
    write: {
      mayPrompt: true,
      batchSize: 1,
      prepare: ({ removal, actual }) => (removal ? removalOf(actual?.version) : 'PackageInstalled'),
      apply: (changes, tools) => inTurn(changes, ({ key }) => install(machine, tools, key)),
      remove: (changes, tools) =>
        inTurn(changes, ({ key }) => mas(machine, tools, 'uninstall', key)),
      reverse: (reversals, tools) =>
        inTurn(reversals, (reversal) =>
          reversal.step.made === null
            ? bringBack(machine, tools, reversal)
            : mas(machine, tools, 'uninstall', reversal.key),
        ),
    },
    show: {
      describe: ({ spec }) => textField(spec, 'name') ?? 'installed',
    },
  };
}

export function appStoreAdder(machine: Machine): Adder {
  return {
    word: 'mas',
    async rewrite(text) {
      const [, given, id] = /^(?:(.+)=)?([1-9]\d{0,14})$/.exec(text) ?? [];
      if (!id) {
        throw new NiwaError('usage', {
          message: `"${text}" is not an App Store id`,
          remedy: 'Write 497799835, or Xcode=497799835.',
        });
      }
      const listed = given ? undefined : await listApps(machine).catch(() => undefined);
      const name = given ?? listed?.get(id)?.name ?? `App ${id}`;
      const forms = [{ call: 'mas.app', args: [], fields: { [name]: Number(id) }, shared: true }];
      return { forms, declares: new Map([[id, { spec: { name } }]]) };
    },
  };
}
