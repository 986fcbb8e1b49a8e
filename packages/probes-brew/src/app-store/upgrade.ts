import { inTurn } from '@niwa/kind';
import type { Machine, Newer, Upgrading } from '@niwa/model';
import { askMas, listApps, mas, type Spec } from './mas.ts';

async function newer(machine: Machine, ids: readonly string[]): Promise<Map<string, Newer>> {
  const stdout = await askMas(
    machine,
    'outdated',
    300,
    'the App Store could not say what is newer',
  );
  // A row is `497799835  Xcode  (26.3 -> 26.4)`, padded inside the brackets too.
  const rows = [...stdout.matchAll(/^ *(\d+) .*-> +(.*\S) *\) *$/gm)];
  return new Map(rows.flatMap(([, id = '', to = '']) => (ids.includes(id) ? [[id, { to }]] : [])));
}

export function appUpgrades(machine: Machine): Upgrading<Spec> {
  return {
    batchSize: 1,
    wayBack: 'the App Store has only the new one',
    // The App Store updates other apps when it likes, which is not niwa's doing.
    async installed(ids) {
      const apps = [...((await listApps(machine)) ?? [])].filter(([id]) => ids.includes(id));
      return new Map(
        apps.map(([id, { version = '', spec }]) => [id, { version, title: spec.name }]),
      );
    },
    newer: (ids) => newer(machine, ids),
    apply: (moves, tools) =>
      inTurn(moves, async ({ name }) => {
        const attempt = await mas(tools, 'update', name);
        if (!('problem' in attempt)) return attempt;
        const remedy = 'Sign in to the App Store, and run niwa in a terminal.';
        return { ...attempt, problem: { ...attempt.problem, remedy } };
      }),
  };
}
