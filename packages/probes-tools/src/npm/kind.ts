import path from 'node:path';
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
import { type Spec, spec } from '../versions/spec.ts';
import { withVersions } from '../versions/with-versions.ts';
import { globalCall, PACKAGE } from './calls.ts';
import { NO_NPM, Npm } from './client.ts';
import {
  findPackage,
  keepPackage,
  type Package,
  packageNames,
  restorePackage,
  unlinkStalePrograms,
  wasDownloaded,
} from './folders.ts';
import { globalUpgrades } from './upgrade.ts';

/** The digest of the archived folder of a package that was removed or replaced. niwa 0.2 kept none. */
const removal = z.object({ previous: z.string().optional() });

function packageSet(machine: Machine, npm: Npm): SetKind<Spec, Package> {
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
    async add(additions, tools) {
      const names = additions.map(({ key, spec, version = spec?.version }) =>
        version ? `${key}@${version}` : key,
      );
      const attempt = await npm.run(['install'], names, tools);
      if (attempt.status !== 'tried') return attempt;
      const bin = path.resolve(await npm.knownRoot(), '../../bin');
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

/** A set, but that a name may not stand for the registry's code, so that the folder itself is archived. */
export default function globals({ machine }: Surroundings): KindDefinition {
  const npm = new Npm(machine);
  const base = withVersions(packageSet(machine, npm), globalCall.name);
  let cache: Promise<string | undefined> | undefined;

  const isFromRegistry = async (key: string, actual: Package | undefined): Promise<boolean> => {
    cache ??= npm.ask('cache', 'ls');
    return !!actual && wasDownloaded((await cache) ?? '', key, actual);
  };

  /** A tarball may have been installed over it since the step. */
  const keepUnlessFromRegistry = async (
    { key, step, actual }: Reversal<Package>,
    tools: Tools,
  ): Promise<void> => {
    if (actual && !(await isFromRegistry(key, actual)))
      await keepPackage(machine, await npm.knownRoot(), { ...step, key }, tools);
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
      await keepUnlessFromRegistry(reversal, tools);
      await restorePackage(machine, root, { ...step, key }, previous, tools);
      unlinkStalePrograms(machine, root, key, tools);
      // Its folder is whole, and lacks only the links to its programs.
      return npm.run(['rebuild', '--ignore-scripts'], [key], tools);
    }
    if (actual?.foreign) return { status: 'needless', note: `it is now ${actual.foreign}` };
    await keepUnlessFromRegistry(reversal, tools);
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
    upgrade: globalUpgrades(machine, npm, isFromRegistry),
    read: {
      ...base.read,
      observe(lookups, options) {
        if (options.fresh) installsOf(machine).forget();
        return base.read.observe(lookups, options);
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
            (await isFromRegistry(each.key, each.actual)) ? each : { ...each, module: undefined },
          ),
        );
      },
      async toSource(found, acknowledged) {
        const suggestion = await base.pull.toSource(found, acknowledged);
        if (!suggestion || found.declared || (await isFromRegistry(found.key, found.actual)))
          return suggestion;
        const caution = `it may have come from a tarball or git, and its line installs the registry's ${found.key}`;
        return { ...suggestion, caution };
      },
    },
  });
}
