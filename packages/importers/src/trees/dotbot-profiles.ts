// The layout that dotbot's wiki gives for several machines: `meta/base.yaml`, a config for each
// program in `meta/configs`, and in `meta/profiles` a list of those for each sort of machine.
import type { Machine } from '@niwa/model';
import { glance, typeAt } from '../reading.ts';

export interface Profiled {
  /** The base, and the configs that every profile names. */
  readonly shared: readonly string[];
  readonly others: readonly string[];
}

const YAML = /\.ya?ml$/;

export function profiledConfigs(machine: Machine, repo: string): Profiled {
  const namesIn = (folder: string): string[] =>
    typeAt(machine, `${repo}/${folder}`) === 'directory'
      ? machine.files.list(`${repo}/${folder}`).map(({ name }) => name)
      : [];
  const base = namesIn('meta').find((name) => name.replace(YAML, '.') === 'base.');
  if (!base) return { shared: [], others: [] };
  const profiles = namesIn('meta/profiles')
    .filter((name) => !name.startsWith('.'))
    .map((name) =>
      glance(machine, `${repo}/meta/profiles/${name}`).replace(/#.*/g, '').split(/\s+/),
    );
  const isShared = (name: string): boolean =>
    profiles.length > 0 && profiles.every((words) => words.includes(name.replace(YAML, '')));
  const configs = namesIn('meta/configs').filter((name) => YAML.test(name));
  const pathOf = (name: string): string => `${repo}/meta/configs/${name}`;
  return {
    shared: [`${repo}/meta/${base}`, ...configs.filter(isShared).map(pathOf)],
    others: configs.filter((name) => !isShared(name)).map(pathOf),
  };
}
