import {
  brings,
  defineKind,
  type Fact,
  isOnPath,
  type KindDefinition,
  type Surroundings,
} from '@niwa/kind';
import { type Change, type Machine, problemOf, type Rewrite } from '@niwa/model';
import { appNamedLike, isFromAppStore } from '../homebrew/apps.ts';
import { waitForEarlierBrew } from '../homebrew/earlier-brew.ts';
import { findInstallation } from '../homebrew/installation.ts';
import { fullName, normalise, shortName } from '../homebrew/names.ts';
import { CALLS, KINDS } from './calls.ts';
import { keptNotes, tidyCask } from './cask-guard.ts';
import { INSTALLED, REPAIRED, removalEffect, UNTOUCHED } from './effects.ts';
import { FLAWS } from './flaws.ts';
import { Installer } from './installer.ts';
import { startJob } from './job.ts';
import { observePackage } from './observe.ts';
import type { Package, PackageType, Shelf } from './package.ts';
import { reversePackages } from './reversal.ts';
import { installed, openShelf } from './shelf.ts';
import { type Spec, spec } from './spec.ts';
import { uninstall } from './uninstall.ts';
import { caskUpgrades, formulaUpgrades } from './upgrade.ts';
import { askUpstream } from './upstream.ts';

function rewriteOf(type: PackageType, name: string): Rewrite {
  const key = normalise(name);
  const forms = [{ call: KINDS[type], args: [], item: key }];
  return { forms, declares: new Map([[key, { spec: {} }]]) };
}

function packageKind(machine: Machine, type: PackageType): KindDefinition {
  const shelf = (): Shelf => openShelf(machine, type);
  /** For naming places, where one look for Homebrew serves every declaration. */
  let names: Shelf | undefined;
  /** The keys that have been asked about, among which a short name finds its tap. */
  const known = new Set<string>();
  /** By key, the app that was there while its cask was not. */
  const adoptable = new Map<string, string | undefined>();

  return defineKind<Spec, Package>({
    name: KINDS[type],
    platforms: type === 'cask' ? ['darwin'] : undefined,
    spec,
    topic: 'Homebrew',
    // One importer reads both.
    imports: type === 'cask' ? undefined : () => import('./imports.ts'),
    calls: [CALLS[type]],
    add: { word: type === 'cask' ? 'cask' : 'brew', rewrite: (name) => rewriteOf(type, name) },
    identity: {
      normalise,
      expand(name) {
        const [only, ...more] = [...known].filter((key) => shortName(key) === name.toLowerCase());
        return more.length === 0 ? only : undefined;
      },
      occupies(key, claim) {
        names ??= shelf();
        return { at: `${KINDS[type]}:${names.canonical(claim?.context ?? key)}`, aliased: true };
      },
    },
    read: {
      resolve: (declaration, acknowledged) => ({
        declared: { ...declaration, context: acknowledged?.context },
      }),
      async observe(lookups) {
        const opened = shelf();
        const usable = machine.findProgram('brew') !== undefined;
        return lookups.map((lookup) => {
          known.add(lookup.key);
          try {
            const observation = observePackage(opened, usable, lookup);
            const goesElsewhere = lookup.declared?.spec.args?.some((arg) => /^--appdir/.test(arg));
            if (type === 'cask' && observation.status === 'absent' && !goesElsewhere)
              adoptable.set(lookup.key, appNamedLike(machine, [shortName(lookup.key)]));
            return observation;
          } catch (error) {
            return { status: 'unknown', problem: problemOf(error) };
          }
        });
      },
      // Homebrew installs whatever is current, so a declaration asks only that a package be there.
      holds: (claim, state) => !claim.spec.flaw || claim.spec.flaw === state.spec.flaw,
    },
    write: {
      mayPrompt: type === 'cask',
      nonAtomic: true,
      needs: ({ key }, earlier) => key.startsWith(`${earlier.key}/`),
      provides: ({ key }, program) => brings(shortName(key), program),
      prepare({ key, removal, actual }) {
        if (removal) return removalEffect(actual);
        if (type === 'cask' && shelf().isHalfInstalled(key)) return UNTOUCHED;
        return actual ? REPAIRED : INSTALLED;
      },
      apply: (changes, tools) =>
        new Installer(startJob<Change<Package>>(machine, type, tools, tools.amend)).install(
          changes,
        ),
      remove: (changes, tools) =>
        uninstall(startJob<Change<Package>>(machine, type, tools, tools.amend), changes),
      reverse: (reversals, tools) => reversePackages(startJob(machine, type, tools), reversals),
      async tidy(key, step, writer) {
        await waitForEarlierBrew(machine);
        if (type === 'cask') await tidyCask(machine, writer, key, step);
      },
      async finish(steps) {
        if (type === 'cask') return steps.flatMap(({ effect }) => keptNotes(machine, effect));
        if (!steps.some(({ made }) => made) || isOnPath(machine, 'brew')) return [];
        const bin = `${findInstallation(machine).prefix}/bin`;
        return [
          `${bin} is not on PATH. Put eval "$(${bin}/brew shellenv)" in your shell's profile.`,
        ];
      },
    },
    show: {
      describe(claim) {
        if ('version' in claim) return `installed, ${claim.version}`;
        const { flaw } = claim.spec;
        return flaw ? `installed, ${FLAWS[flaw].state}` : 'installed';
      },
      summarise({ key, actual, unfinished }) {
        const flaw = actual?.spec.flaw;
        if (flaw) return FLAWS[flaw].repair;
        if (actual && unfinished) return 'reinstall';
        const app = adoptable.get(key);
        if (!app) return 'install';
        return isFromAppStore(machine, machine.locate(app))
          ? `install, but not over ${app}, which is from the App Store`
          : `adopt ${app}, or archive it if the cask's differs`;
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
              rewrite: rewriteOf(type, key),
              refusal: { verb: 'add', formerly: `add:${KINDS[type]}:${shortName(key)}` },
            },
    },
    upgrade: type === 'cask' ? caskUpgrades(machine) : formulaUpgrades(machine),
    upstream: (declarations) =>
      askUpstream(
        machine,
        type,
        declarations.map(({ key }) => key),
      ),
  });
}

/** Homebrew's formulae and casks. */
export default function packages({ machine }: Surroundings): KindDefinition[] {
  const prefix: Fact = {
    name: 'brew.prefix',
    type: 'string',
    doc: 'Where Homebrew is, or would be.',
    read: () => findInstallation(machine).prefix,
  };
  return [{ ...packageKind(machine, 'formula'), facts: [prefix] }, packageKind(machine, 'cask')];
}
