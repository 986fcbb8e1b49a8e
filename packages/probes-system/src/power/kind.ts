import { defineKind, type KindDefinition, type Surroundings, settingKind } from '@niwa/kind';
import type { Form } from '@niwa/model';
import * as z from 'zod';
import { confirmed } from '../administrator/confirmed.ts';
import { call, SOURCES, settings, TYPES } from './call.ts';
import { partsOf, read, setting } from './pmset.ts';

function describe(value: number, key: string): string {
  if (!/:(display|disk)?sleep$/.test(key)) return String(value);
  return value === 0 ? 'never' : `${value} min`;
}

function form(key: string, value: number): Form | undefined {
  const { source, name } = partsOf(key);
  if (!settings.safeParse({ [name]: value }).success) return undefined;
  const fields = { [source]: { [name]: value } };
  return { call: call.name, args: [], fields, shared: true, nested: true };
}

const placeOf = (key: string): string => `power:${key.replace('lowpower', 'power')}`;

/** A change of mode is seen under both of its names. The later one can say every value. */
function withoutEchoes<S extends { readonly key: string }>(changes: readonly S[]): S[] {
  return [...new Map(changes.map((change) => [placeOf(change.key), change])).values()];
}

/** One setting for one source of power, as `battery:sleep`. */
export default function power({ machine }: Surroundings): KindDefinition {
  const base = settingKind<number>({
    name: 'power',
    platforms: ['darwin'],
    topic: "The Mac's settings",
    calls: [call],
    imports: () => import('./imports.ts'),
    types: TYPES,
    spec: z.int(),
    identity: { occupies: (key) => ({ at: placeOf(key) }) },
    mayPrompt: true,
    keys: SOURCES.flatMap((source) =>
      Object.keys(settings.shape).map((name) => `${source}:${name}`),
    ),
    read: (keys) => read(machine, keys),
    write: async (key, value, tools) =>
      value === undefined
        ? undefined
        : confirmed(tools, setting(key, value), {
            isDone: async () => (await read(machine, [key]))[0] === value,
          }),
    describe,
    form,
  });

  return defineKind<number>({
    ...base,
    pull: {
      ...base.pull,
      async watch(scopes, declared) {
        const changes = await base.pull?.watch?.(scopes, declared);
        return async () => withoutEchoes((await changes?.()) ?? []);
      },
    },
  });
}
