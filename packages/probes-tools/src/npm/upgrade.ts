import { inTurn } from '@niwa/kind';
import type { Attempt, Machine, Move, Newer, Tools, Upgrading } from '@niwa/model';
import * as z from 'zod';
import { heldBy, needsRepair, type Spec } from '../versions/spec.ts';
import { loadSatisfies, type Npm } from './client.ts';
import {
  clearIncoming,
  clearRetired,
  keepPackage,
  type Package,
  restorePackage,
  unlinkStalePrograms,
} from './folders.ts';
import { findPackage } from './observe.ts';

/** Where the old version lay, and the digest of its archived folder. */
const kept = z.object({ root: z.string(), previous: z.string() });

/** A crash in an install can leave half a manifest, which is no version, and no bar to an undo. */
function findWhole(machine: Machine, root: string, key: string): Package | undefined {
  const found = findPackage(machine, root, key);
  return found?.damaged ? undefined : found;
}

/** The old folder is archived whole, so that undo needs no registry and resolves nothing afresh. */
export function globalUpgrades(machine: Machine, npm: Npm): Upgrading<Spec> {
  async function newer(names: readonly string[]): Promise<Map<string, Newer>> {
    const root = await npm.knownRoot();
    const packages = new Map(names.map((name) => [name, findPackage(machine, root, name)]));
    const own = names.filter((name) => !packages.get(name)?.foreign);
    const wanted = own.length > 0 ? await npm.wanted(own) : undefined;
    const satisfies = await loadSatisfies();
    const answers = new Map<string, Newer>();
    for (const [name, found] of packages) {
      const to = wanted?.get(name);
      if (found?.foreign) answers.set(name, { held: `it is ${found.foreign}` });
      else if (found?.flaw) answers.set(name, { problem: needsRepair(found.flaw) });
      // npm also lists a package that is ahead of the registry's latest.
      else if (to && satisfies(to, `>${found?.version}`, { includePrerelease: true }))
        answers.set(name, { to });
    }
    const unlisted = own.filter((name) => !wanted?.has(name));
    const problems = await Promise.all(unlisted.map((name) => npm.whyUnlisted(name)));
    for (const [index, name] of unlisted.entries()) {
      const problem = problems[index];
      if (problem) answers.set(name, { problem });
    }
    return answers;
  }

  async function rollBack(move: Move, tools: Tools): Promise<Attempt> {
    const { identity, name: key, from } = move;
    const { root, previous } = kept.parse(move.kept);
    const now = findWhole(machine, root, key);
    if (now?.foreign) return { status: 'needless', note: `it is now ${now.foreign}` };
    if (now?.version !== from) {
      // It may have been edited since, or a tarball may have been installed over it.
      if (machine.files.stat(`${root}/${key}`))
        await keepPackage(machine, root, { identity, key }, tools);
      await restorePackage(machine, root, { identity, key }, previous, tools);
    }
    clearRetired(machine, root, key, tools);
    clearIncoming(machine, root, tools);
    unlinkStalePrograms(machine, root, key, tools);
    return npm.relink(key, tools);
  }

  return {
    // npm does all of a call or none of it, and one package's failure is not to hold up another.
    batchSize: 1,
    heldBy,
    async installed(names) {
      const root = names.length > 0 ? await npm.root() : undefined;
      return new Map(
        names.flatMap((name) => {
          const found = root === undefined ? undefined : findWhole(machine, root, name);
          return found ? [[name, { version: found.version ?? '0.0.0' }]] : [];
        }),
      );
    },
    newer,
    apply: (moves, tools) =>
      inTurn(moves, ({ name, to }) => npm.run(['install'], [`${name}@${to}`], tools)),
    wayBack: {
      async keep({ identity, name: key }, tools) {
        const root = await npm.knownRoot();
        return { root, previous: await keepPackage(machine, root, { identity, key }, tools) };
      },
      async lost(move) {
        const [root, now] = [kept.safeParse(move.kept).data?.root, await npm.root()];
        if (root === undefined) return 'the journal does not say where its old version is';
        return now === undefined || now === root
          ? undefined
          : `it was upgraded in ${machine.abbreviate(root)}, which npm no longer uses`;
      },
      rollBack: (moves, tools) => inTurn(moves, (move) => rollBack(move, tools)),
    },
  };
}
