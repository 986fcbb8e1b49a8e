import {
  type Attempt,
  type Change,
  type Claim,
  effectName,
  groupBy,
  type Machine,
  type Observation,
  observed,
  type Provider,
  problemOf,
  type Reversal,
  type Rewrite,
  type Subject,
} from '@niwa/model';
import { findInstallation, NO_HOMEBREW } from './installation.ts';
import { Installer, type PackageType } from './installer.ts';
import { caskroom, cellar, type Package, type Shelf, shortName } from './shelf.ts';
import { normaliseTap } from './taps.ts';
import { uninstall } from './uninstall.ts';
import { askUpstream } from './upstream.ts';

/** The cask took over an app that was already there, so undo must leave both alone. */
const ADOPTED = 'PackageAdopted';
const REMOVED = 'PackageRemoved';

/** brew lowercases its arguments, and its own two taps need not be named. */
export function normalise(key: string): string {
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
  if (!found && !usable) return { status: 'unknown', problem: NO_HOMEBREW, lacks: 'brew' };

  const tap = tapOf(key);
  if (!found?.tap || !tap || found.tap === tap) return observed(found);
  if (!declared) return { status: 'absent' };
  const problem = {
    message: `${found.name} is installed from ${found.tap}, and cannot also come from ${tap}`,
    remedy: `Run \`brew uninstall ${found.name}\` first, or declare it without the tap.`,
  };
  return { status: 'unknown', problem };
}

export function packageRewrite(type: PackageType, name: string): Rewrite {
  const key = normalise(name);
  const forms = [{ call: `brew.${type}`, args: [], item: key }];
  return { forms, declares: new Map([[key, { spec: {} }]]) };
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
      return { at: `brew.${type}:${names.canonical(context ?? key)}`, aliased: true };
    },
    resolve: (declaration, acknowledged) => ({
      declared: { ...declaration, context: acknowledged?.context },
    }),

    provides: ({ key }, program) =>
      (shortName(key) === 'node' ? 'npm' : shortName(key)) === program,
    upstream: (declarations) =>
      askUpstream(
        machine,
        type,
        declarations.map(({ key }) => key),
      ),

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

    prepare: ({ removal }) => (removal ? REMOVED : 'PackageInstalled'),
    apply: (changes, tools) =>
      new Installer<Change<Package>>(machine, type, shelf(), tools, (change) =>
        tools.amend(change, ADOPTED),
      ).install(changes),
    remove: (changes, tools) => uninstall(type, shelf(), changes, tools),
    async reverse(reversals, tools) {
      const did = groupBy(reversals, ({ step }) => effectName(step.effect));
      const adopted: Attempt = { status: 'needless', note: 'it was there before niwa adopted it' };
      const added = reversals.filter(
        ({ step }) => ![REMOVED, ADOPTED].includes(effectName(step.effect)),
      );
      const installer = new Installer<Reversal<Package>>(
        machine,
        type,
        shelf(),
        tools,
        async () => {},
      );
      return new Map([
        ...(did.get(ADOPTED) ?? []).map((reversal) => [reversal, adopted] as const),
        ...(await uninstall(type, shelf(), added, tools)),
        ...(await installer.install(did.get(REMOVED) ?? [])),
      ]);
    },

    respell(text, { key, context }) {
      const name = normalise(text) === key ? (shelf().renamed(key) ?? context) : undefined;
      return name && text.slice(0, text.lastIndexOf('/') + 1) + name;
    },
    async enumerate() {
      const opened = shelf();
      return opened.names().flatMap((name) => {
        const actual = opened.find(name);
        const key = normalise(actual?.tap ? `${actual.tap}/${name}` : name);
        return actual?.requested ? { key, actual, module: type === 'cask' ? 'apps' : 'cli' } : [];
      });
    },
    toSource: async ({ key, declared }) =>
      declared
        ? undefined
        : {
            rewrite: packageRewrite(type, key),
            refusal: { verb: 'add', formerly: `add:brew.${type}:${shortName(key)}` },
          },
  };
}
