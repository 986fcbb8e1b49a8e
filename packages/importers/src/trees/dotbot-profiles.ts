// The layout that dotbot's wiki gives for several machines: `meta/base.yaml`, a config for each
// program in `meta/configs`, and in `meta/profiles` a list of those for each sort of machine.
import type { Machine } from '@niwa/model';
import { glance, typeAt } from '../reading.ts';

export interface Profiled {
  /** The base, and the configs that every profile names. */
  readonly shared: readonly string[];
  readonly others: readonly string[];
  /** The folder of the profiles. */
  readonly folder?: string;
}

/** People name that folder in these ways. */
const METAS = ['meta', '.dotbot', 'dotbot'];
const YAML = /\.ya?ml$/;

export function profiledConfigs(machine: Machine, repo: string): Profiled {
  const namesIn = (folder: string): string[] =>
    typeAt(machine, `${repo}/${folder}`) === 'directory'
      ? machine.files.list(`${repo}/${folder}`).map(({ name }) => name)
      : [];
  const [meta, base] =
    METAS.map((folder) => [
      folder,
      namesIn(folder).find((name) => /^base\.ya?ml$/.test(name)),
    ]).find(([, name]) => name) ?? [];
  if (!base) return { shared: [], others: [] };
  const profiles = namesIn(`${meta}/profiles`)
    .filter((name) => !name.startsWith('.'))
    .map((name) =>
      glance(machine, `${repo}/${meta}/profiles/${name}`).replace(/#.*/g, '').split(/\s+/),
    );
  const isShared = (name: string): boolean =>
    profiles.length > 0 && profiles.every((words) => words.includes(name.replace(YAML, '')));
  const configs = namesIn(`${meta}/configs`).filter((name) => YAML.test(name));
  const pathOf = (name: string): string => `${repo}/${meta}/configs/${name}`;
  return {
    shared: [`${repo}/${meta}/${base}`, ...configs.filter(isShared).map(pathOf)],
    folder: `${repo}/${meta}/profiles`,
    others: configs.filter((name) => !isShared(name)).map(pathOf),
  };
}
