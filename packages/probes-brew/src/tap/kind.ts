import { defineCall, defineKind, inTurn, type KindDefinition, type Surroundings } from '@niwa/kind';
import { actualOf, type Rewrite, type Tools } from '@niwa/model';
import * as z from 'zod';
import { type Brew, brewFor } from '../homebrew/brew.ts';
import { findInstallation } from '../homebrew/installation.ts';
import { normaliseTap, SEGMENT } from '../homebrew/names.ts';
import { BUILT_IN, bareUrl, observeTap, type Spec, spec } from './observe.ts';
import { reverseTap, tap, untap } from './tapping.ts';

const NAME = 'brew.tap';

/** A spec as a config writes it, which leaves out what is not asked for. */
const written = ({ url, trusted }: Spec): Spec => ({
  ...(url && { url }),
  ...(trusted && { trusted }),
});

const call = defineCall({
  name: NAME,
  doc: 'A Homebrew tap, as `"user/tap"`. Its packages go by their short names only if it is trusted.',
  parameters: () => ({
    name: z.string().regex(new RegExp(`^${SEGMENT}/${SEGMENT}$`), 'a name such as "user/tap"'),
    options: z
      .strictObject({
        url: z
          .string()
          .regex(/^[^\s\0-][^\0\n]*$/, 'an address that git can clone')
          .optional(),
        trusted: z.boolean().optional(),
      })
      .optional(),
  }),
  invoke: (scope, { name, options = {} }) => ({
    result: scope.declare({ kind: NAME, key: name, spec: written(options) }),
  }),
});

function rewriteOf(key: string, spec: Spec, fields: Spec): Rewrite {
  return { forms: [{ call: NAME, args: [key], fields }], declares: new Map([[key, { spec }]]) };
}

/** Homebrew's taps, and whether each is trusted. */
export default function taps({ machine }: Surroundings): KindDefinition {
  const brew = (tools: Tools): Brew => brewFor(tools, true);
  return defineKind<Spec>({
    name: NAME,
    spec,
    topic: 'Homebrew',
    imports: () => import('./imports.ts'),
    calls: [call],
    add: { word: 'tap', rewrite: (name) => rewriteOf(normaliseTap(name), {}, {}) },
    identity: { normalise: normaliseTap },
    read: {
      async observe(lookups) {
        const installation = findInstallation(machine);
        return lookups.map((lookup) => observeTap(machine, installation, lookup));
      },
      holds({ spec: wanted }, { spec: found }) {
        const elsewhere = wanted.url && found.url && bareUrl(wanted.url) !== bareUrl(found.url);
        return !elsewhere && (!wanted.trusted || !!found.trusted);
      },
    },
    write: {
      batchSize: 1,
      // git may ask for the credentials of a private tap.
      mayPrompt: true,
      removable: (key) => !BUILT_IN.includes(key),
      prepare: ({ actual, removal }) =>
        (removal && 'TapRemoved') || (actual ? 'TapTrusted' : 'TapAdded'),
      apply: (changes, tools) =>
        inTurn(changes, ({ key, declared, actual }) => tap(brew(tools), key, declared, actual)),
      remove: (changes, tools) => inTurn(changes, ({ key }) => untap(machine, brew(tools), key)),
      reverse: (reversals, tools) =>
        inTurn(reversals, (reversal) => reverseTap(machine, brew(tools), reversal)),
    },
    show: {
      describe: ({ spec }) => (spec.trusted ? 'tapped and trusted' : 'tapped'),
      summarise: ({ declared, actual }) => {
        if (actual) return 'trust';
        return declared.spec.trusted ? 'tap and trust' : 'tap';
      },
    },
    pull: {
      async enumerate() {
        const installation = findInstallation(machine);
        const names = (folder: string): string[] =>
          machine.files.list(folder).flatMap(({ name }) => (name.startsWith('.') ? [] : name));
        return names(installation.taps)
          .flatMap((user) =>
            names(`${installation.taps}/${user}`).map((repo) => normaliseTap(`${user}/${repo}`)),
          )
          .filter((key) => !key.startsWith('homebrew/'))
          .map((key) => ({
            key,
            actual: actualOf(observeTap(machine, installation, { key })),
            module: 'cli',
          }));
      },
      async toSource({ key, declared, actual }) {
        if (!actual) return undefined;
        const { spec } = actual;
        return declared
          ? { rewrite: rewriteOf(key, spec, { trusted: false }), refusal: { verb: 'edit' } }
          : { rewrite: rewriteOf(key, spec, written(spec)), refusal: { verb: 'add' } };
      },
    },
  });
}
