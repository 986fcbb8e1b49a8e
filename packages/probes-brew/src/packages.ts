import { removeTree } from '@niwa/files';
import { UNTYPED } from '@niwa/kind';
import {
  type Change,
  type Claim,
  effectFields,
  type Kind,
  type Lookup,
  type Machine,
  type Observation,
  observed,
  problemOf,
  type Rewrite,
  type Step,
  type Value,
} from '@niwa/model';
import { FLAWS, flawOf, mindedFlaw } from './flaws.ts';
import { findBrewed, findInstallation, NO_HOMEBREW } from './installation.ts';
import { ADOPTED, Installer, REPAIRED } from './installer.ts';
import { fullName, normalise, shortName, tapOf } from './names.ts';
import { removalOf, reversePackages } from './reversal.ts';
import { putBack } from './safekeeping.ts';
import { installed, openShelf, type Package, type PackageType, type Shelf } from './shelf.ts';
import { uninstall } from './uninstall.ts';
import { askUpstream } from './upstream.ts';

/** A cask that somebody else's install left half done. Those remains are not niwa's to clear. */
const UNTOUCHED = 'PackageUntouched';

/** A claim's context is the name that brew stored the package under, where nothing else says. */
function lookUp(shelf: Shelf, key: string, claim: Claim | undefined): Package | undefined {
  return shelf.find(key) ?? (claim?.context ? shelf.find(claim.context) : undefined);
}

function observePackage(shelf: Shelf, usable: boolean, lookup: Lookup): Observation<Package> {
  const { key, declared, acknowledged } = lookup;
  const found = lookUp(shelf, key, declared ?? acknowledged);
  if (!found && !usable) return { status: 'unknown', problem: NO_HOMEBREW, lacks: 'brew' };

  const tap = tapOf(key);
  if (!found?.tap || !tap || found.tap === tap) {
    const flaw = found && mindedFlaw(found.flaws, declared);
    return observed(flaw ? { ...found, spec: { flaw }, inactive: true } : found);
  }
  if (!declared) return { status: 'absent' };
  const problem = {
    message: `${found.name} is installed from ${found.tap}, and cannot also come from ${tap}`,
    remedy: `Run \`brew uninstall ${found.name}\` first, or declare it without the tap.`,
  };
  return { status: 'unknown', problem };
}

/** A cask's token is its app's name, at times with an ending. Only brew knows the exceptions. */
function appNamedLike(machine: Machine, key: string): string | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
  const token = shortName(key);
  const names = [token, token.replace(/(-app|-desktop|\d)$/, '')].map((each) =>
    letters(`${each}.app`),
  );
  const apps = machine.files.list(machine.locate('/Applications'));
  return apps.find(({ name }) => names.includes(letters(name)))?.name;
}

/** The files of which a step had copies in reserve. */
function keptBy({ effect }: Step): string[] {
  const { kept } = effectFields(effect);
  return Array.isArray(kept) ? kept.map(String) : [];
}

export function packageRewrite(type: PackageType, name: string): Rewrite {
  const key = normalise(name);
  const forms = [{ call: `brew.${type}`, args: [], item: key }];
  return { forms, declares: new Map([[key, { spec: {} }]]) };
}

export function packageProvider(machine: Machine, type: PackageType): Kind<Value, Package> {
  const shelf = (): Shelf => openShelf(machine, type);
  /** For naming places, where one look for Homebrew serves every declaration. */
  let names: Shelf | undefined;
  /** The keys that have been asked about, among which a short name finds its tap. */
  const known = new Set<string>();
  /** By key, the app that was there while its cask was not. */
  const adoptable = new Map<string, string | undefined>();

  return {
    name: `brew.${type}`,
    platforms: type === 'cask' ? ['darwin'] : undefined,
    spec: UNTYPED,
    identity: {
      normalise,
      expand(name) {
        const [only, ...more] = [...known].filter((key) => shortName(key) === name.toLowerCase());
        return more.length === 0 ? only : undefined;
      },
      occupies(key, claim) {
        names ??= shelf();
        return { at: `brew.${type}:${names.canonical(claim?.context ?? key)}`, aliased: true };
      },
    },
    read: {
      resolve: (declaration, acknowledged) => ({
        declared: { ...declaration, context: acknowledged?.context },
      }),
      async observe(lookups) {
        const opened = shelf();
        const usable = findBrewed(machine, 'brew') !== undefined;
        return lookups.map((lookup) => {
          known.add(lookup.key);
          try {
            const observation = observePackage(opened, usable, lookup);
            if (type === 'cask' && observation.status === 'absent')
              adoptable.set(lookup.key, appNamedLike(machine, lookup.key));
            return observation;
          } catch (error) {
            return { status: 'unknown', problem: problemOf(error) };
          }
        });
      },
      // Homebrew installs whatever is current, so a declaration asks only that a package be there.
      holds: (claim, state) => !flawOf(claim) || flawOf(claim) === flawOf(state),
    },
    write: {
      mayPrompt: type === 'cask',
      provides: ({ key }, program) =>
        (shortName(key) === 'node' ? 'npm' : shortName(key)) === program,
      prepare({ key, removal, actual }) {
        if (removal) return removalOf(actual?.version);
        if (type === 'cask' && shelf().isHalfInstalled(key)) return UNTOUCHED;
        if (actual) return REPAIRED;
        // An installer package takes an app over without a word, so the name has to do.
        return adoptable.get(key) ? ADOPTED : 'PackageInstalled';
      },
      apply: (changes, tools) =>
        new Installer<Change<Package>>(machine, type, tools, tools.amend).install(changes),
      remove: (changes, tools) => uninstall(machine, type, changes, tools),
      reverse: (reversals, tools) => reversePackages(machine, type, reversals, tools),
      tidy(key, step, writer) {
        for (const file of keptBy(step)) putBack(machine, writer, file);
        // brew's own uninstall would delete the app too, whoever's it is.
        if (type === 'cask' && step.effect !== UNTOUCHED && shelf().isHalfInstalled(key)) {
          const remains = `${findInstallation(machine).prefix}/Caskroom/${shelf().canonical(key)}`;
          removeTree(machine.files, writer.files, remains);
        }
      },
      async finish(steps) {
        if (type === 'cask' || !steps.some(({ made }) => made) || machine.findProgram('brew'))
          return [];
        const bin = `${findInstallation(machine).prefix}/bin`;
        return [
          `${bin} is not on PATH. Put eval "$(${bin}/brew shellenv)" in your shell's profile.`,
        ];
      },
    },
    show: {
      describe(claim) {
        if ('version' in claim) return `installed, ${claim.version}`;
        const flaw = flawOf(claim);
        return flaw ? `installed, ${FLAWS[flaw].state}` : 'installed';
      },
      summarise({ key, actual }) {
        const flaw = flawOf(actual);
        if (flaw) return FLAWS[flaw].repair;
        const app = adoptable.get(key);
        return app ? `adopt /Applications/${app}` : 'install';
      },
    },
    pull: {
      respell(text, { key, context }) {
        const name = normalise(text) === key ? (shelf().renamed(key) ?? context) : undefined;
        return name && text.slice(0, text.lastIndexOf('/') + 1) + name;
      },
      enumerate: async () =>
        installed(machine, type)
          .filter(({ requested }) => requested)
          .map((actual) => ({
            key: fullName(actual),
            actual,
            module: type === 'cask' ? 'apps' : 'cli',
          })),
      toSource: async ({ key, declared }) =>
        declared
          ? undefined
          : {
              rewrite: packageRewrite(type, key),
              refusal: { verb: 'add', formerly: `add:brew.${type}:${shortName(key)}` },
            },
    },
    upstream: (declarations) =>
      askUpstream(
        machine,
        type,
        declarations.map(({ key }) => key),
      ),
  };
}
