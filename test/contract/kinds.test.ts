// What every kind must do. Each kind's folder has a `contract.ts`, whose cases `case.ts` describes.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { niwa } from '../safety/in-process.ts';
import { kindsOn } from '../support/kinds.ts';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';
import type { Case } from './case.ts';

const FOUND = import.meta.glob('../../packages/*/src/*/contract.ts', {
  eager: true,
  import: 'default',
});
const CASES: Case[] = Object.values(FOUND).flat();

/** Quotes of each sort, a shell's expansions, markup, a pattern's specials and a combining accent. */
const ODD = `it's "$(odd)" \`&<b>\\ ]] %s $& e\u0301`;

/** A machine whose config is this case's line, and short ways to run verbs on it. */
async function machineFor({ identity, line, prepare, needsUpstream }: Case, upstream?: Upstream) {
  upstream ??= needsUpstream ? await Upstream.start() : undefined;
  const world = upstream?.world() ?? new World();
  world.config(line);
  const run = async (verb, flags = {}) => {
    const { json, code, output } = await niwa(world, verb, { json: true, yes: true, ...flags });
    expect(json, output).toBeDefined();
    return { ...json, code };
  };
  await prepare?.(world, upstream, run);
  const explain = () => run('explain', { target: identity });
  const state = async () => (await explain()).state;
  const apply = async (flags = {}) => {
    const report = await run('apply', flags);
    expect(report).toMatchObject({ ok: true, errors: [] });
    return report;
  };
  return { world, upstream, run, explain, state, apply };
}

test('every kind has a case, and every case has each part or says why not', () => {
  const covered = new Set(CASES.map(({ identity }) => identity.split(':')[0]));
  expect(
    kindsOn(new World())
      .map(({ name }) => name)
      .filter((name) => !covered.has(name)),
  ).toEqual([]);
  for (const { identity, change, breakReading, odd, cannot = {} } of CASES) {
    const parts = Object.entries({ change, breakReading, odd });
    const unexplained = parts.filter(([name, part]) => !part === !cannot[name]);
    expect([identity, unexplained]).toEqual([identity, []]);
  }
});

test('a normal key stays as it is, and any text can be normalised', () => {
  for (const { identity } of kindsOn(new World())) {
    for (const text of ['', ':', '~', '../A b', '\0', ODD]) {
      const once = identity?.normalise?.(text) ?? text;
      expect(identity?.normalise?.(once) ?? once).toBe(once);
    }
  }
});

describe.each(CASES.map((each) => [each.identity, each] as const))('%s', (identity, given) => {
  const { starts, change, breakReading, odd, see, cannot = {} } = given;

  for (const [name, start] of Object.entries({ nothing: () => {}, ...starts })) {
    test(`starting from ${name}: apply converges, a second does nothing, and undo restores`, async () => {
      const { world, run, explain, state, apply } = await machineFor(given);
      start(world);
      const look = async () => {
        const { state, actual } = await explain();
        return [state, actual, world.snapshot(world.etc), see?.(world)];
      };
      const untouched = [world.snapshot(), world.snapshot(world.state)];
      const before = await look();
      expect([world.snapshot(), world.snapshot(world.state)]).toEqual(untouched);
      if (cannot.apply) {
        expect((await apply()).entry).toBeNull();
        return expect(await state()).toMatch(/^(manual|in-sync)$/);
      }
      expect(before[0]).not.toBe('in-sync');

      expect((await apply({ force: [], verify: true })).entry).not.toBeNull();
      expect(await state()).toBe('in-sync');
      expect((await apply()).entry).toBeNull();

      const { steps } = await run('undo');
      const { outcome } = steps.find((step) => step.identity === identity);
      expect(outcome).toBe(cannot.undo ? 'irreversible' : 'reversed');
      if (!cannot.undo) expect(await look()).toEqual(before);
    });
  }

  if (change) {
    test('a change by hand is drift, is left, stops undo, and outlives a forced one', async () => {
      const { world, run, state, apply } = await machineFor(given);
      await apply();
      const mark = change(world);
      expect(await state()).toBe('drift');
      expect((await apply()).entry).toBeNull();
      if (given.isSwitch)
        return expect([(await run('undo')).ok, await state()]).toEqual([true, 'pending']);
      expect([(await run('undo')).ok, await state()]).toEqual([false, 'drift']);
      expect((await run('undo', { force: true })).ok).toBe(true);
      expect(Object.values(world.snapshot(`${world.state}/archive`)).join()).toContain(mark);
    });

    test(
      cannot.pull
        ? 'pull leaves the config as it is'
        : 'pull takes it, and a second machine follows',
      async () => {
        const first = await machineFor(given);
        await first.apply();
        change(first.world);
        const config = first.world.snapshot('@self');
        await first.run('pull', { all: true });
        if (cannot.pull)
          return expect([first.world.snapshot('@self'), await first.state()]).toEqual([
            config,
            'drift',
          ]);
        expect(await first.state()).toBe('in-sync');

        const second = await machineFor(given, first.upstream);
        fs.cpSync(first.world.repo, second.world.repo, { recursive: true });
        await second.apply({ verify: true });
        expect((await second.explain()).actual).toBe((await first.explain()).actual);
      },
    );
  }

  if (given.takeAway) {
    test('what is taken away by hand is missing, and apply puts it back', async () => {
      const { world, state, apply } = await machineFor(given);
      await apply();
      given.takeAway(world);
      expect(await state()).toBe('missing');
      await apply({ verify: true });
    });
  }

  if (!cannot.remove) {
    test('without its line it is an orphan, which pull removes and undo brings back', async () => {
      const { world, run, explain, state, apply } = await machineFor(given);
      await apply();
      const { actual } = await explain();
      world.config(given.otherLines ?? '');
      await apply();
      expect(await state()).toBe('orphan');
      const { proposals } = await run('pull', { remove: [identity] });
      expect(proposals).toMatchObject([{ identity, outcome: 'removed' }]);
      expect((await run('undo')).ok).toBe(true);
      expect(await explain()).toMatchObject({ state: 'orphan', actual });
    });
  }

  if (breakReading) {
    test('what cannot be read is unknown, and is not written', async () => {
      const { world, run, state } = await machineFor(given);
      breakReading(world);
      expect(await state()).toBe('unknown');
      expect((await run('apply', { force: [] })).ok).toBe(false);
      expect(
        world.journal().applies.flatMap(({ steps }) => steps.map((step) => step.identity)),
      ).not.toContain(identity);
    });
  }

  if (odd) {
    test('odd text stays text', async () => {
      const { world, apply } = await machineFor(given);
      world.config(odd.line(`[==[${ODD}]==]`));
      await apply({ verify: true });
      expect(odd.read(world)).toContain(ODD);
    });
  }

  test('a rehearsal converges too, and leaves the machine alone', async () => {
    const { world, run, state } = await machineFor(given);
    const before = [await state(), world.snapshot(), world.snapshot(world.etc)];
    world.changes();
    const sandboxDir = `${world.folder}/sandbox`;
    const { ok, items } = await run('apply', { sandboxDir, verify: true });
    const { outcome } = items.find((item) => item.identity === identity);
    expect([ok, outcome]).toEqual([
      true,
      cannot.apply || cannot.rehearse
        ? expect.stringMatching(/^(manual|in-sync|skipped)$/)
        : 'applied',
    ]);
    expect(world.changes()).toEqual([]);
    expect([await state(), world.snapshot(), world.snapshot(world.etc)]).toEqual(before);
  });
});
