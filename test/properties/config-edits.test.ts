import { draftEdit } from '@niwa/config-edit';
import { Kinds } from '@niwa/identity';
import { luauConfig } from '@niwa/luau-host';
import { createMachine } from '@niwa/machine';
import { sameValue } from '@niwa/model';
import packages from '@niwa/probes-brew/package';
import preferences from '@niwa/probes-defaults/preferences';
import { check } from '@niwa/reconcile/engine';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATIENT, seeded } from '../support/runs.ts';
import { World } from '../support/world.ts';

const text = fc.oneof(
  fc.constantFrom(
    'a',
    'KeyRepeat',
    'end',
    'a b',
    'say "hi"',
    "it's",
    '\\',
    'é😀',
    ']]',
    '--',
    'x\ny\n',
    '1',
  ),
  fc.string({ minLength: 1, maxLength: 4 }),
);
const scalar = fc.oneof(fc.boolean(), fc.integer({ min: -99, max: 99 }), fc.constant(0.25), text);
const entries = (value, minLength) =>
  fc.uniqueArray(fc.tuple(text, value), { selector: ([key]) => key, minLength, maxLength: 3 });
const value = fc.oneof(
  scalar,
  scalar,
  fc.array(scalar, { maxLength: 4 }),
  entries(scalar, 1).map(Object.fromEntries),
);

const layout = fc.record({
  eol: fc.constantFrom('\n', '\r\n'),
  bom: fc.constantFrom('', '\uFEFF'),
  mark: fc.constantFrom('"', "'"),
  separator: fc.constantFrom(',', ';'),
  indent: fc.constantFrom('  ', '\t'),
  lines: fc.boolean(),
  trailing: fc.boolean(),
  comments: fc.boolean(),
  parentheses: fc.boolean(),
});

/** Writes Luau as some person might, sharing no code with the editor. */
function author({ mark, separator, indent, lines, trailing, comments, parentheses }) {
  let count = 0;
  const comment = () =>
    comments ? (lines ? ` -- note ${++count}, a = 1` : ` --[[ note ${++count} ]]`) : '';
  const string = (each) =>
    mark + each.replace(/[\\"'\n]/g, (c) => `\\${String(c.charCodeAt(0)).padStart(3, '0')}`) + mark;
  const table = (parts) => {
    const ended = parts.map(
      (part, at) => part + (trailing || at < parts.length - 1 ? separator : '') + comment(),
    );
    return lines
      ? `{\n${ended.map((part) => `${indent}${part}\n`).join('')}}`
      : `{ ${ended.join(' ')} }`;
  };
  const field = ([key, each]) =>
    `${/^(a|KeyRepeat)$/.test(key) ? key : `[${string(key)}]`} = ${literal(each)}`;
  const literal = (each) => {
    if (typeof each !== 'object') return typeof each === 'string' ? string(each) : String(each);
    return table(Array.isArray(each) ? each.map(literal) : Object.entries(each).map(field));
  };
  return (names, settings) => [
    '-- 😀 a heading',
    'local api = require("@niwa")',
    parentheses
      ? `api.brew.formula(${table(names.map(string))})`
      : `api.brew.formula ${table(names.map(string))}`,
    `api.defaults(${string('org.example')}, ${table(settings.map(field))})`,
    '-- the end',
  ];
}

const scenario = fc.record({
  layout,
  names: fc.shuffledSubarray(['bat', 'fd', 'jq', 'tree'], { minLength: 1 }),
  settings: entries(value, 1),
  change: fc.record({
    which: fc.nat(),
    key: text,
    value,
    kind: fc.constantFrom('replace', 'key', 'package'),
  }),
});

function writeConfig(world, { layout: style, names, settings }) {
  const source =
    style.bom + `${author(style)(names, settings).join('\n')}\n`.replaceAll('\n', style.eol);
  world.config('require("@self/modules/m")');
  world.write('@self/modules/m.luau', source);
  return source;
}

function evaluate(machine) {
  const parts = [packages, preferences].flatMap((make) => make({ machine }));
  return check({ machine, kinds: new Kinds(parts) }, luauConfig({ machine, parts }).config);
}

/** Whether `inner` is what is left of `outer` when some characters are taken out. */
function isWithin(inner, outer) {
  let at = 0;
  for (let index = 0; index < outer.length; index++) if (outer[index] === inner[at]) at++;
  return at >= inner.length;
}

test('an edit changes only the intended bytes and declarations', PATIENT, async () => {
  const world = new World();
  const machine = createMachine({ env: world.env, config: world.repo });
  const property = fc.asyncProperty(scenario, async (config) => {
    const { layout: style, names, settings, change } = config;
    const before = writeConfig(world, config);
    const key =
      change.kind === 'replace' ? settings[change.which % settings.length][0] : `new ${change.key}`;
    const isPackage = change.kind === 'package';
    const identity = isPackage ? 'brew.formula:gh' : `defaults:org.example:${key}`;
    const form = isPackage
      ? { call: 'brew.formula', args: [], item: 'gh' }
      : { call: 'defaults', args: ['org.example'], fields: { [key]: change.value }, shared: true };
    const request = {
      forms: [form],
      declared: (await evaluate(machine)).filter((resource) => resource.identity === identity),
      intended: new Map([
        [identity, ({ spec }) => isPackage || sameValue(spec.value, change.value)],
      ]),
      isKin: ({ kind }) => identity.startsWith(kind),
    };
    const draft = await draftEdit(machine, evaluate, request).catch((error) => error);
    if (draft instanceof Error) {
      // The one edit that is refused: a table with comments in it would have to go whole.
      expect([draft.message, style.comments, change.kind]).toEqual([
        expect.stringContaining('comment'),
        true,
        'replace',
      ]);
      return;
    }
    const [{ content: after, to }, ...others] = draft.files;
    expect([to, others]).toEqual(['modules/m.luau', []]);

    expect(after.match(/note \d+/g)).toEqual(before.match(/note \d+/g));
    expect(after.replaceAll(style.eol, '')).not.toMatch(/[\r\n]/);
    const [start, end] = isPackage ? ['api.brew', 'api.defaults'] : ['api.defaults', '-- the end'];
    expect(after.startsWith(before.slice(0, before.indexOf(start)))).toBe(true);
    expect(after.endsWith(before.slice(before.lastIndexOf(end)))).toBe(true);
    if (change.kind !== 'replace') expect(isWithin(before, after)).toBe(true);
    const old = Object.fromEntries(settings)[key];
    if (change.kind === 'replace' && typeof old !== 'object' && typeof change.value !== 'object') {
      const marked = writeConfig(world, {
        ...config,
        settings: settings.map(([k, v]) => [k, k === key ? 123456 : v]),
      });
      const [head, tail] = marked.split('123456');
      expect([after.startsWith(head), after.endsWith(tail)]).toEqual([true, true]);
    }

    world.write('@self/modules/m.luau', after);
    const declared = new Map(
      (await evaluate(machine)).map(({ identity: id, winner }) => [id, winner.spec.value]),
    );
    const expected = [
      ...names.map((name) => [`brew.formula:${name}`, undefined]),
      ...settings.map(([name, each]) => [`defaults:org.example:${name}`, each]),
      [identity, isPackage ? undefined : change.value],
    ];
    expect(declared).toEqual(new Map(expected));
  });
  await fc.assert(property, seeded(150));
});

test('through the binary, a pull converges and a second one does nothing', () => {
  for (const config of fc.sample(scenario, { seed: 4, numRuns: 6 })) {
    const world = new World();
    writeConfig(world, { ...config, layout: { ...config.layout, comments: false } });
    world.apply();
    world.set('org.example', { [config.settings[0][0]]: config.change.value });
    world.brew.pour('gh');
    world.ok('pull', '--all');
    world.ok('plan');
    const once = [world.snapshot('@self'), world.snapshot(world.state)];
    expect(world.ok('pull', '--all').stdout).toContain('Nothing to pull');
    expect([world.snapshot('@self'), world.snapshot(world.state)]).toEqual(once);
  }
});
