import { createMachine, createWriter } from '@niwa/machine';
import { fileProvider } from '@niwa/probes-fs';
import { apply, createContext, plan, undo } from '@niwa/reconcile/engine';
import { Secrets } from '@niwa/secrets';
import { describe, expect, test } from 'vitest';
import { KITS } from '../../apps/cli/src/app.ts';
import { Upstream } from '../support/upstream.ts';
import { CASES, MAKE_NOTHING } from './cases.ts';

async function setUp(prepare?) {
  const upstream = await Upstream.start();
  const world = upstream.world();
  prepare?.(world, upstream);
  const machine = createMachine({ env: world.env, config: world.repo });
  const services = { files: fileProvider(machine), vault: new Secrets(machine) };
  const providers = KITS.flatMap((kit) => kit(machine, services).providers);
  return {
    world,
    providers,
    context: createContext(machine, providers),
    writer: createWriter({ env: world.env }),
  };
}

test('every provider has a case', async () => {
  const { providers } = await setUp();
  expect([...Object.keys(CASES), ...MAKE_NOTHING].sort()).toEqual(
    providers.map(({ kind }) => kind).sort(),
  );
});

describe.each(Object.entries(CASES))(
  '%s',
  (kind, { declaration, prepare, starts, irreversible }) => {
    const config = (run) => void run.declare({ kind, ...declaration });
    const look = async (context) => (await plan(context, config, { fresh: true })).items[0];

    test.each(Object.entries({ nothing: () => {}, ...starts }))(
      'starting from %s: apply converges, a second does nothing, and undo restores',
      async (_, start) => {
        const { world, context, writer } = await setUp(prepare);
        start(world);
        const untouched = [world.snapshot(), world.snapshot(world.state)];
        const before = await look(context);
        expect(before.state).not.toBe('in-sync');
        expect([world.snapshot(), world.snapshot(world.state)]).toEqual(untouched);

        expect(await apply(context, config, writer, { force: true })).toMatchObject({
          ok: true,
          entry: 1,
        });
        expect((await look(context)).state).toBe('in-sync');
        expect(await apply(context, config, writer)).toMatchObject({ ok: true, entry: undefined });

        const { outcomes } = await undo(context, writer);
        expect(outcomes).toMatchObject([{ status: irreversible ? 'irreversible' : 'reversed' }]);
        const after = await look(context);
        if (irreversible) return expect(after.state).toBe('in-sync');
        expect(after.state).toBe(before.state);
        expect([after.actual?.spec, after.actual?.bytes]).toStrictEqual([
          before.actual?.spec,
          before.actual?.bytes,
        ]);
      },
    );

    test('a normal key stays as it is, and any text can be normalised', async () => {
      const { kinds } = (await setUp()).context;
      for (const text of [declaration.key, '', ':', '~', '../A b', '\0']) {
        const once = kinds.normalKey(kind, text);
        expect(kinds.normalKey(kind, once)).toBe(once);
      }
    });
  },
);
