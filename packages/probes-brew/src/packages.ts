import {
  type Attempt,
  type Claim,
  effectName,
  type Machine,
  type Observation,
  observed,
  type Provider,
  problemOf,
  type Reversal,
  type Subject,
  type Tools,
} from '@niwa/model';
import { brewFor, brewProblem } from './brew.ts';
import { findInstallation, NO_HOMEBREW } from './installation.ts';
import { ADOPTED, Installer, type PackageType } from './installer.ts';
import { caskroom, cellar, type Package, type Shelf, shortName } from './shelf.ts';
import { normaliseTap } from './taps.ts';

/** brew lowercases its arguments, and its own two taps need not be named. */
function normalise(key: string): string {
  const name = shortName(key).toLowerCase();
  const tap = tapOf(key);
  return tap === undefined || /^homebrew\/(core|cask)$/.test(tap) ? name : `${tap}/${name}`;
}

function tapOf(key: string): string | undefined {
  return key.split('/').length === 3 ? normaliseTap(key.slice(0, key.lastIndexOf('/'))) : undefined;
}

/** A claim's context is the name that brew stored the package under, where nothing else says. */
function lookUp(shelf: Shelf, key: string, claim: Claim | undefined): Package | undefined {
  return shelf.find(key) ?? (claim?.context ? shelf.find(claim.context) : undefined);
}

function observePackage(shelf: Shelf, usable: boolean, subject: Subject): Observation<Package> {
  const { key, declared, acknowledged } = subject;
  const found = lookUp(shelf, key, declared ?? acknowledged);
  if (!found && !usable) return { status: 'unknown', problem: NO_HOMEBREW };

  const tap = tapOf(key);
  if (!found?.tap || !tap || found.tap === tap) return observed(found);
  if (!declared) return { status: 'absent' };
  const problem = {
    message: `${found.name} is installed from ${found.tap}, and cannot also come from ${tap}`,
    remedy: `Run \`brew uninstall ${found.name}\` first, or declare it without the tap.`,
  };
  return { status: 'unknown', problem };
}

/** Why undo should leave a package that it was asked to take away. */
function reasonToKeep(
  { step, actual }: Reversal<Package>,
  staying: readonly Package[],
): Attempt | undefined {
  if (!actual) return { status: 'tried' };
  if (effectName(step.effect) === ADOPTED) {
    return { status: 'needless', note: 'it was there before niwa adopted it' };
  }
  const dependents = staying.filter(({ dependencies }) => dependencies.includes(actual.name));
  if (dependents.length > 0) {
    return { status: 'needless', note: `needed by ${dependents.map((d) => d.name).join(', ')}` };
  }
  if (!actual.pinned) return undefined;
  const remedy = `Run \`brew unpin ${actual.name}\` first.`;
  return { status: 'failed', problem: { message: 'it has been pinned since', remedy } };
}

async function uninstall(
  type: PackageType,
  shelf: Shelf,
  reversals: readonly Reversal<Package>[],
  tools: Tools,
): Promise<Map<Reversal<Package>, Attempt>> {
  const attempts = new Map<Reversal<Package>, Attempt>();
  const installed = shelf.names().flatMap((name) => shelf.find(name) ?? []);
  // Keeping one package keeps what it needs, and brew removes nothing if one is still needed.
  for (let kept = -1; kept < attempts.size; ) {
    kept = attempts.size;
    const going = new Set(reversals.filter((r) => !attempts.has(r)).map((r) => r.actual?.name));
    const staying = installed.filter(({ name }) => !going.has(name));
    for (const reversal of reversals) {
      const attempt = attempts.get(reversal) ?? reasonToKeep(reversal, staying);
      if (attempt) attempts.set(reversal, attempt);
    }
  }

  const going = reversals.filter((reversal) => !attempts.has(reversal));
  const names = going.flatMap(({ actual }) => actual?.name ?? []);
  if (names.length === 0) return attempts;
  // Without --force, the older versions of a formula would stay behind.
  const flags = type === 'cask' ? ['--cask'] : ['--formula', '--force'];
  const completion = await brewFor(tools, type === 'cask')(
    'uninstall',
    ...flags,
    ...new Set(names),
  );
  for (const reversal of going) {
    if (!shelf.find(reversal.actual?.name ?? '')) continue;
    const problem = brewProblem(`uninstall ${reversal.key}`, completion);
    attempts.set(reversal, { status: 'failed', problem });
  }
  return attempts;
}

export function packageProvider(machine: Machine, type: PackageType): Provider<Package> {
  const openShelf = type === 'cask' ? caskroom : cellar;
  const shelf = (): Shelf => openShelf(machine, findInstallation(machine));
  /** For naming places, where one look for Homebrew serves every declaration. */
  let names: Shelf | undefined;

  return {
    kind: `brew.${type}`,
    macOnly: type === 'cask',
    mayPrompt: type === 'cask',

    normalise,
    occupies(key, { context }) {
      names ??= shelf();
      return { at: `brew.${type}:${names.canonical(context ?? key)}` };
    },
    resolve: (declaration, acknowledged) => ({
      declared: { ...declaration, context: acknowledged?.context },
    }),

    async observe(subjects) {
      const installation = findInstallation(machine);
      const opened = openShelf(machine, installation);
      return subjects.map((subject) => {
        try {
          return observePackage(opened, installation.usable, subject);
        } catch (error) {
          return { status: 'unknown', problem: problemOf(error) };
        }
      });
    },
    // Homebrew installs whatever is current, so being there is all that a package can be asked.
    holds: () => true,

    describe: (claim) => ('version' in claim ? `installed, ${claim.version}` : 'installed'),
    summarise: () => 'install',

    prepare: () => 'PackageInstalled',
    async apply(changes, tools) {
      const installer = new Installer(machine, type, shelf(), tools);
      await installer.install(changes);
      return installer.attempts;
    },
    reverse: (reversals, tools) => uninstall(type, shelf(), reversals, tools),
  };
}
