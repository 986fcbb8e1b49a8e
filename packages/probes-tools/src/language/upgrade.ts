import { inTurn } from '@niwa/kind';
import type { Newer, Upgrading } from '@niwa/model';
import { heldBy, isAhead, needsRepair } from '../versions/spec.ts';
import { recipe, type Spec, type Tool } from './installer.ts';
import type { Toolbox } from './toolbox.ts';

/** A registry keeps its old versions, so the way back is to install one again. */
export function toolUpgrades<T extends Tool>(toolbox: Toolbox<T>): Upgrading<Spec> {
  const among = async (names: readonly string[]): Promise<[string, T][]> =>
    names.length === 0
      ? []
      : [...((await toolbox.list()) ?? [])].filter(
          ([name, { version }]) => names.includes(name) && version !== '',
        );

  return {
    batchSize: 1,
    heldBy,
    installed: async (names) =>
      new Map((await among(names)).map(([name, { version }]) => [name, { version }])),
    async newer(names) {
      const tools = await among(names);
      const own = new Map(tools.filter(([, { foreign }]) => !foreign));
      const latest = own.size > 0 ? await toolbox.latest(own) : undefined;
      const answers = new Map<string, Newer>();
      for (const [name, { version, foreign, held, flaw }] of tools) {
        const to = latest?.get(name);
        if (foreign) answers.set(name, { held: `it is ${foreign}` });
        else if (flaw) answers.set(name, { problem: needsRepair(flaw) });
        else if (typeof to === 'object') answers.set(name, { problem: to });
        else if (to && isAhead(to, version)) answers.set(name, held ? { to, held } : { to });
      }
      return answers;
    },
    apply: (moves, tools) =>
      inTurn(moves, ({ name, to }) => toolbox.install({ name, version: to }, tools)),
    wayBack: {
      keep: async ({ name }) => (await toolbox.list())?.get(name)?.spec.recipe ?? null,
      async lost({ name }) {
        const foreign = (await toolbox.list())?.get(name)?.foreign;
        return foreign && `it is now ${foreign}`;
      },
      rollBack: (moves, tools) =>
        inTurn(moves, ({ name, from, kept }) =>
          toolbox.install({ name, version: from, recipe: recipe.safeParse(kept).data }, tools),
        ),
    },
  };
}
