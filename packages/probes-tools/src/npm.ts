import path from 'node:path';
import { inTurn, UNTYPED } from '@niwa/kind';
import {
  type Attempt,
  effectFields,
  type Kind,
  type Machine,
  NiwaError,
  type Observation,
  observed,
  type Reversal,
  type Rewrite,
  type Sighting,
  type Tools,
  type Upstream,
  type Value,
} from '@niwa/model';
import * as z from 'zod';
import type { MiseInstalls } from './mise-installs.ts';
import { Npm } from './npm-client.ts';
import {
  findPackage,
  keepPackage,
  type Package,
  packageNames,
  restorePackage,
  wasDownloaded,
} from './npm-folders.ts';
import { offPathNote } from './on-path.ts';

export const PACKAGE = 'npm';

const SHIPPED_WITH_NODE = ['npm', 'corepack'];
const NO_NPM = {
  message: 'npm is not on PATH',
  remedy: 'Declare node above it, as a formula or a mise tool.',
};
const UNREADABLE: Observation<never> = { status: 'unknown', problem: NO_NPM, lacks: 'npm' };

/** niwa 0.2 noted only the version of what it removed, and kept no copy. */
const removal = z.object({
  version: z.string().default('latest'),
  previous: z.string().optional(),
});

const byKey = ({ key }: { key: string }): string => key;

export function packageRewrite(key: string): Rewrite {
  return {
    forms: [{ call: 'npm.global', args: [], item: key }],
    declares: new Map([[key, { spec: {} }]]),
  };
}

export function packageProvider(machine: Machine, installs: MiseInstalls): Kind<Value, Package> {
  const npm = new Npm(machine, installs);
  let cache: Promise<string | undefined> | undefined;

  const knownRoot = async (): Promise<string> => {
    const root = await npm.root();
    if (root === undefined) throw new NiwaError('machine', NO_NPM);
    return root;
  };

  const isFromRegistry = async (key: string, actual: Package | undefined): Promise<boolean> => {
    cache ??= npm.ask('cache', 'ls');
    return !!actual && wasDownloaded((await cache) ?? '', key, actual);
  };

  const bringBack = async (reversal: Reversal<Package>, tools: Tools): Promise<Attempt> => {
    const { version, previous } = removal.parse(effectFields(reversal.step.effect));
    if (previous) await restorePackage(machine, await knownRoot(), reversal, previous, tools);
    // Its folder is whole, and lacks only the links to its programs.
    const attempts = await (previous
      ? npm.runFor(['rebuild', '--ignore-scripts'], [reversal], byKey, tools)
      : npm.runFor(['install'], [reversal], ({ key }) => `${key}@${version}`, tools));
    return attempts.get(reversal) ?? { status: 'tried' };
  };

  return {
    name: PACKAGE,
    spec: UNTYPED,
    read: {
      async observe(lookups, { fresh }) {
        if (fresh) installs.forget();
        const root = await npm.root();
        return lookups.map(({ key }) =>
          root === undefined ? UNREADABLE : observed(findPackage(machine, root, key)),
        );
      },
      holds: () => true,
    },
    write: {
      prepare: ({ removal, actual }) =>
        removal ? { PackageRemoved: { version: actual?.version } } : 'PackageInstalled',
      async apply(changes, tools) {
        const attempts = await npm.runFor(['install'], changes, byKey, tools);
        const first = changes.find((change) => !attempts.has(change));
        if (!first) return attempts;
        const bin = path.resolve(await knownRoot(), '../../bin');
        // The folder of a node of mise's is mise's to put on PATH.
        const note = bin === (await npm.binOfMise()) ? undefined : offPathNote(machine, bin);
        return attempts.set(first, { status: 'tried', note });
      },
      async remove(changes, tools) {
        const root = await knownRoot();
        for (const change of changes) {
          const previous = await keepPackage(machine, root, change, tools);
          await tools.amend(change, {
            PackageRemoved: { ...effectFields(change.effect), previous },
          });
        }
        return npm.runFor(['uninstall'], changes, byKey, tools);
      },
      async reverse(reversals, tools) {
        const removed = reversals.filter(({ step }) => step.made === null);
        const added = reversals.filter(({ step }) => step.made !== null);
        const ours = added.filter(({ actual }) => !actual?.foreign);
        // A tarball may have been installed over it since.
        for (const { key, step, actual } of ours) {
          if (actual && !(await isFromRegistry(key, actual)))
            await keepPackage(machine, await knownRoot(), { ...step, key }, tools);
        }
        const attempts = await npm.runFor(['uninstall'], ours, byKey, tools);
        for (const each of added.filter((each) => !ours.includes(each)))
          attempts.set(each, { status: 'needless', note: `it is now ${each.actual?.foreign}` });
        return new Map([...attempts, ...(await inTurn(removed, (each) => bringBack(each, tools)))]);
      },
    },
    show: {
      describe: ({ version, foreign }: Package) =>
        ['installed', version, foreign].filter(Boolean).join(', '),
      summarise: () => 'install',
    },
    pull: {
      async enumerate(all) {
        const root = await npm.root();
        if (root === undefined) return [];
        const sightings: Sighting<Package>[] = [];
        for (const key of packageNames(machine, root)) {
          const actual = findPackage(machine, root, key);
          // No other machine could install a foreign one by its name.
          if (!actual || actual.foreign || SHIPPED_WITH_NODE.includes(key)) continue;
          // A new config is written without a question, so a doubtful one is left for pull to ask about.
          const doubtful = all && !(await isFromRegistry(key, actual));
          sightings.push({ key, actual, module: doubtful ? undefined : 'dev' });
        }
        return sightings;
      },
      async toSource({ key, declared, actual }) {
        if (declared || !actual) return undefined;
        const caution = (await isFromRegistry(key, actual))
          ? undefined
          : `it may have come from a tarball or git, and its line installs the registry's ${key}`;
        return { rewrite: packageRewrite(key), caution, refusal: { verb: 'add' } };
      },
    },
    async upstream(declarations) {
      const [answers, root] = [new Map<string, Upstream>(), await npm.root()];
      for (const { key } of declarations) {
        const found = root === undefined ? undefined : findPackage(machine, root, key);
        answers.set(key, await npm.upstream(key, found?.foreign ? undefined : found?.version));
      }
      return answers;
    },
  };
}
