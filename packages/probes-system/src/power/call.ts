import { defineCall, inLuau, luauType, refuse } from '@niwa/kind';
import { mergeResults } from '@niwa/model';
import * as z from 'zod';

export const SOURCES = ['battery', 'charger'] as const;

const oneOf = (...values: number[]): z.ZodOptional<z.ZodNumber> =>
  z
    .number()
    .refine(
      (value) => values.includes(value),
      `${values.slice(0, -1).join(', ')} or ${values.at(-1)}`,
    )
    .optional();
const upTo = (most: number): z.ZodOptional<z.ZodInt> => {
  const expected = `a whole number from 0 to ${most}`;
  return z.int().min(0, expected).max(most, expected).optional();
};
const [toggle, time] = [oneOf(0, 1), upTo(2 ** 31 - 1)];

/** The numbers that pmset both takes and lists under the same name, and `standbydelay`. */
export const settings = z.strictObject({
  sleep: time,
  displaysleep: time,
  disksleep: time,
  acwake: toggle,
  autopoweroff: toggle,
  autopoweroffdelay: time,
  autorestart: toggle,
  gpuswitch: oneOf(0, 1, 2),
  halfdim: toggle,
  hibernatemode: oneOf(0, 3, 25),
  highstandbythreshold: upTo(100),
  lessbright: toggle,
  lidwake: toggle,
  lowpowermode: toggle,
  networkoversleep: toggle,
  powermode: oneOf(0, 1, 2),
  powernap: toggle,
  proximitywake: toggle,
  sms: toggle,
  standby: toggle,
  standbydelay: time,
  standbydelayhigh: time,
  standbydelaylow: time,
  tcpkeepalive: toggle,
  ttyskeepawake: toggle,
  womp: toggle,
});

export const TYPES = `export type PowerSettings = ${luauType(settings)}`;

/** pmset takes `standbydelay` for both of these, and never lists it. Either's own value wins. */
function asListed({
  standbydelay,
  ...rest
}: z.infer<typeof settings> = {}): Record<string, number> {
  if (standbydelay === undefined) return rest;
  return { standbydelayhigh: standbydelay, standbydelaylow: standbydelay, ...rest };
}

const source = inLuau('PowerSettings', settings.clone()).optional();

export const call = defineCall({
  name: 'power',
  doc: "Power settings by pmset's names, as in `{ battery = { displaysleep = 5 } }`. `all` is for both sources, unless one says otherwise.",
  parameters: () => ({
    sources: z.strictObject({ battery: source, charger: source, all: source }),
  }),
  invoke(scope, { sources }) {
    const results = SOURCES.flatMap((source) =>
      Object.entries({ ...asListed(sources.all), ...asListed(sources[source]) }).map(
        ([name, spec]) =>
          scope.declare({ kind: 'power', key: `${source}:${name}`, spec, privileged: true }),
      ),
    );
    if (results.length === 0)
      refuse({ message: 'it sets nothing', remedy: 'Write, for one, { all = { sleep = 30 } }.' });
    return { result: mergeResults(results) };
  },
});
