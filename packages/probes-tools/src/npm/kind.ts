import {
  defineKind,
  type KindDefinition,
  type SetKind,
  type Surroundings,
  setKind,
} from '@niwa/kind';
import {
  type ApplyTools,
  type Attempt,
  actualOf,
  effectFields,
  type Machine,
  type PreparedChange,
  problemOf,
  type Reversal,
  type Tools,
  type Upstream,
} from '@niwa/model';
import * as z from 'zod';
import { installsOf } from '../mise/installs.ts';
import { offPathNote } from '../programs/on-path.ts';
import { isSameVersion, type Spec, spec } from '../versions/spec.ts';
import { withVersions } from '../versions/with-versions.ts';
import { globalCall, PACKAGE } from './calls.ts';
import { NO_NPM, Npm } from './client.ts';
import {
  binFolderOf,
  clearRetired,
  keepPackage,
  type Package,
  packageNames,
  restorePackage,
  unlinkStalePrograms,
} from './folders.ts';
import { mend } from './mending.ts';
import { findPackage } from './observe.ts';
import { Provenance } from './provenance.ts';
import { globalUpgrades } from './upgrade.ts';

/** The digest of the archived folder of a package that was removed or replaced. niwa 0.2 kept none. */
const removal = z.object({ previous: z.string().optional() });

const DAMAGED = {
  message: 'its package.json is damaged',
  remedy: 'Repair that, or uninstall it with npm and apply again.',
};

function packageSet(machine: Machine, npm: Npm, provenance: Provenance): SetKind<Spec, Package> {
  return setKind<Spec, Package>({
    name: PACKAGE,
    spec,
    topic: 'Tools',
    imports: () => import('./imports.ts'),
    calls: [globalCall],
    word: 'npm',
    module: 'dev',
    needs: { program: 'npm', ...NO_NPM },
    async list(keys) {
      const root = await npm.root();
      if (root === undefined) return undefined;
      const packages = new Map<string, Package>();
      for (const key of keys ?? packageNames(machine, root)) {
        const found = findPackage(machine, root, key);
        if (found) packages.set(key, found);
      }
      return packages;
    },
    nonAtomic: true,
    async add(additions, tools) {
      const root = await npm.knownRoot();
      const names: string[] = [];
      for (const { key, spec, version = spec?.version, unfinished } of additions) {
        const found = findPackage(machine, root, key);
        if (found?.version && isSameVersion(version ?? found.version, found.version)) {
          const mended = await mend(
            { machine, npm, provenance },
            { key, found, unfinished },
            tools,
          );
          if (mended.status !== 'tried') return mended;
          continue;
        }
        if (unfinished) clearRetired(machine, root, key, tools);
        names.push(version ? `${key}@${version}` : key);
      }
      if (names.length === 0) return { status: 'tried' };
      const attempt = await npm.run(['install'], names, tools);
      if (attempt.status !== 'tried') return attempt;
      const bin = binFolderOf(root);
      // The folder of a node of mise's is mise's to put on PATH.
      const note = bin === (await npm.binOfMise()) ? undefined : offPathNote(machine, bin);
      return { ...attempt, note };
    },
    remove: (keys, tools) => npm.run(['uninstall'], keys, tools),
    form: (item) => ({ call: globalCall.name, args: [], item }),
    async upstream(declarations) {
      const [answers, root] = [new Map<string, Upstream>(), await npm.root()];
      for (const { key } of declarations) {
        const found = root === undefined ? undefined : findPackage(machine, root, key);
        answers.set(key, await npm.upstream(key, found?.foreign ? undefined : found?.version));
      }
      return answers;
    },
  });
}

/** Global npm packages. A name may not stand for the registry's code, so each folder is archived before it goes. */
export default function globals({ machine }: Surroundings): KindDefinition {
  const npm = new Npm(machine);
  const provenance = new Provenance(machine, npm);
  const base = withVersions(packageSet(machine, npm, provenance), globalCall.name);
  let pulledRoot: Promise<string> | undefined;

  const isFromRegistry = async (key: string): Promise<boolean> => {
    pulledRoot ??= npm.knownRoot();
    return provenance.isFromRegistry(await pulledRoot, key);
  };

  /** It may have been edited since the step, or a tarball may have been installed over it. */
  const keepCurrent = async (
    { key, step, actual }: Reversal<Package>,
    tools: Tools,
  ): Promise<void> => {
    if (actual) await keepPackage(machine, await npm.knownRoot(), { ...step, key }, tools);
  };

  /** Nothing, where uninstalling or installing by name will do. */
  const reverseOwn = async (
    reversal: Reversal<Package>,
    tools: Tools,
  ): Promise<Attempt | undefined> => {
    const { key, step, actual } = reversal;
    if (step.made === null || step.found) {
      const { previous } = removal.parse(effectFields(step.effect));
      if (!previous) return undefined;
      const root = await npm.knownRoot();
      await keepCurrent(reversal, tools);
      await restorePackage(machine, root, { ...step, key }, previous, tools);
      unlinkStalePrograms(machine, root, key, tools);
      if (reversal.unfinished) clearRetired(machine, root, key, tools);
      return npm.relink(key, tools);
    }
    if (actual?.foreign) return { status: 'needless', note: `it is now ${actual.foreign}` };
    await keepCurrent(reversal, tools);
    return undefined;
  };

  /** Archives each folder that is about to go, and notes the copy in its step. */
  const keepAll = async (
    changes: readonly PreparedChange<Package>[],
    tools: ApplyTools,
  ): Promise<void> => {
    for (const change of changes.filter(({ actual }) => actual)) {
      const previous = await keepPackage(machine, await npm.knownRoot(), change, tools);
      const name = change.removal ? 'PackageRemoved' : 'PackageReplaced';
      await tools.amend(change, { [name]: { ...effectFields(change.effect), previous } });
    }
  };

  return defineKind<Spec, Package>({
    ...base,
    upgrade: globalUpgrades(machine, npm),
    read: {
      ...base.read,
      async observe(lookups, options) {
        if (options.fresh) installsOf(machine).forget();
        // Only after a step of niwa's that was cut short is a damaged one niwa's to replace.
        return (await base.read.observe(lookups, options)).map((observation, index) => {
          if (!actualOf(observation)?.damaged) return observation;
          return lookups[index]?.unfinished
            ? { status: 'absent' }
            : { status: 'unknown', problem: DAMAGED };
        });
      },
    },
    write: {
      ...base.write,
      async apply(changes, tools) {
        await keepAll(changes, tools);
        return base.write.apply(changes, tools);
      },
      async remove(changes, tools) {
        await keepAll(changes, tools);
        return base.write.remove(changes, tools);
      },
      async reverse(reversals, tools) {
        const own = new Map<Reversal<Package>, Attempt>();
        for (const each of reversals) {
          const attempt = await reverseOwn(each, tools).catch(
            (error: unknown): Attempt => ({ status: 'failed', problem: problemOf(error) }),
          );
          if (attempt) own.set(each, attempt);
        }
        const rest = reversals.filter((each) => !own.has(each));
        return new Map([...own, ...((await base.write.reverse(rest, tools)) ?? [])]);
      },
    },
    pull: {
      async enumerate(all) {
        const sightings = await base.pull.enumerate(all);
        if (!all) return sightings;
        // A new config is written without a question, so a doubtful one is left for pull to ask about.
        return Promise.all(
          sightings.map(async (each) =>
            (await isFromRegistry(each.key)) ? each : { ...each, module: undefined },
          ),
        );
      },
      async toSource(found, acknowledged) {
        const suggestion = await base.pull.toSource(found, acknowledged);
        if (!suggestion || found.declared || (await isFromRegistry(found.key))) return suggestion;
        const caution = `it may have been edited, or come from a tarball or git, and its line installs the registry's ${found.key}`;
        return { ...suggestion, caution };
      },
    },
  });
}
