import { orderedRecord, Real } from '@niwa/model';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../../../test/support/runs.ts';
import { createMachine } from '../../../machine/src/index.ts';
import { gitFormat, NESTED_FORMATS } from './formats.ts';
import { asGitValue } from './git-names.ts';
import { inline } from './syntax.ts';
import { readKeys } from './text.ts';
import { isTable, literal, NULL, sameMeaning, startsWith, valueAt } from './values.ts';

const [json, toml, yaml] = NESTED_FORMATS;
const git = gitFormat(createMachine({ env: { HOME: '/nowhere', PATH: process.env.PATH } }));
const FORMATS = { json, toml, yaml, git };

const bytesOf = (text) => Buffer.from(text).toString('latin1');
const read = (format, text) => readKeys(format, bytesOf(text), '~/f');

async function set(format, text, settings, spare = []) {
  const edited = await (await read(format, text)).with(settings, { spare });
  return Buffer.from(edited, 'latin1').toString();
}

/** Each row is a text, a path with its new value, and the text afterwards. */
const EDITS = {
  json: [
    ['', 'a', 1, '{\n  "a": 1\n}\n'],
    ['// mine\n', 'a', 1, '// mine\n{\n  "a": 1\n}\n'],
    ['{\n  // none\n}', 'a', 1, '{\n  // none\n  "a": 1\n}'],
    ['{"a":9007199254740993}', 'b', 1, '{"a":9007199254740993, "b": 1}'],
    ['{\n\t"a": 1 // one\n}', 'b/c', [1], '{\n\t"a": 1, // one\n\t"b": {\n\t\t"c": [1]\n\t}\n}'],
    ['\ufeff{\r\n "a": 1,\r\n}', 'b', NULL, '\ufeff{\r\n "a": 1,\r\n "b": null,\r\n}'],
    ['{\n  "a": 1,\n  "b": 2 // two\n}', 'b', undefined, '{\n  "a": 1\n  // two\n}'],
    ['{ "a": 1, "b": 2 }', 'a', undefined, '{ "b": 2 }'],
    [
      '{ "a": [1, /* x */ 2], "z": 1, "z": 2 }',
      'a',
      [1, 3, 4],
      '{ "a": [1, /* x */ 3, 4], "z": 1, "z": 2 }',
    ],
    ['{ "a": 1.0 }', 'a', 1, '{ "a": 1.0 }'],
    [
      '{ "__proto__": 1 }',
      'constructor',
      2n ** 60n,
      '{ "__proto__": 1, "constructor": 1152921504606846976 }',
    ],
  ],
  toml: [
    ['', 'a/b', 1, '[a]\nb = 1\n'],
    ['# mine\n\n# of x\n[x]\n', 'a', 1, '# mine\na = 1\n\n# of x\n[x]\n'],
    ['[a]\n  b = 0.5 # half\n\n[c]\n', 'a/b', 1, '[a]\n  b = 1.0 # half\n\n[c]\n'],
    ['[a]\n  b = 1\n\n[c]\n', 'a/d e', 'x', '[a]\n  b = 1\n  "d e" = "x"\n\n[c]\n'],
    ['a.b = 1\nz = 2', 'a/c', true, 'a.b = 1\na.c = true\nz = 2'],
    ['a.b = 1\nz = 2', 'a/b', undefined, 'z = 2'],
    ['a = { b = 1 }', 'a/c', literal('2030-01-31'), 'a = { b = 1, c = 2030-01-31 }'],
    ['z = 1\n\n[a.b]\nc = 1\n', 'a', 2, 'z = 1\na = 2\n'],
    [
      '[[a]]\nb = 1 # x\n[[a]]\nb = 2\n',
      'a',
      [{ b: 1 }, { b: 3 }],
      '[[a]]\nb = 1 # x\n[[a]]\nb = 3\n',
    ],
    ['z = 1\n', 'a', [{ b: { c: 1 } }], 'z = 1\n\n[[a]]\nb = { c = 1 }\n'],
  ],
  yaml: [
    ['', 'a/b', 'no', 'a:\n  b: "no"\n'],
    ['{}\n', 'a', 1, 'a: 1\n'],
    ['a:   1 # one\nz: 2', 'a', 'two words', 'a:   two words # one\nz: 2'],
    [
      'a: # none\nz: 2\n',
      'a/b',
      [1, { c: 2, d: 3 }],
      'a: # none\n  b:\n    - 1\n    - c: 2\n      d: 3\nz: 2\n',
    ],
    ['a: # list\n- 1 # one\nz: 2\n', 'a', [1, 2], 'a: # list\n- 1 # one\n- 2\nz: 2\n'],
    ['a:\n    b: 1\nz: 2\n', 'a/b', undefined, 'a: {}\nz: 2\n'],
    ['a: |\n  x\n  y\nz: [1]\n', 'a', 'x\n', 'a: "x\\n"\nz: [1]\n'],
    ['a: &x 1\nb: *x\n', 'b', 2, 'a: &x 1\nb: 2\n'],
    [
      'a: &x\n  t: { k: 1, y: 2 }\nb:\n  <<: *x\n',
      'b/t/k',
      5,
      'a: &x\n  t: { k: 1, y: 2 }\nb:\n  <<: *x\n  t:\n    k: 5\n    y: 2\n',
    ],
    ['a: &x { k: 1 }\nb: { <<: *x }\n', 'b/c', 2, 'a: &x { k: 1 }\nb:\n  k: 1\n  c: 2\n'],
    ['a: !env HOME # why\n', 'a', 'x', 'a: x # why\n'],
  ],
  git: [
    ['', 'a.b', ' x;"', '[a]\n\tb = " x;\\""\n'],
    ['[A]\r\n  B=1 # one\r\n', 'a.b', 2, '[A]\r\n  B=2 # one\r\n'],
    ['[a]\n  b\n[z]\n', 'a.c', ['x', 'y'], '[a]\n  b\n  c = x\n  c = y\n[z]\n'],
    ['[a] b = "x" \\\n y', 'a.b', 'z', '[a] b = z'],
    ['[z]\n\ty = 1\n', 'url.a"b.C.d', 1, '[z]\n\ty = 1\n[url "a\\"b.C"]\n\td = 1\n'],
    ['[z]\ny = 1\n[a]\nb = 1\n', 'a.b', undefined, '[z]\ny = 1\n'],
    ['[a]\nb = 1\nB = 2\n', 'a.b', 7, '[a]\nb = 7\n'],
    ['[a]\nb = 1 ; one\n', 'a.b', undefined, '[a]\n; one\n'],
  ],
};

const REFUSALS = {
  json: [
    ['{\n"a": 1\n"b": 2}', 'line 3 of ~/f: it is not JSON (comma expected)'],
    ['\n[]', 'line 2 of ~/f: it is not an object'],
    ['{"a": {"b": 1,\n"b": 2}}', 'line 2 of ~/f: "b" is there a second time'],
    ['{"a": 1}', 'a in ~/f is not a table'],
    ['{\r}', 'line 1 of ~/f: it ends in a CR with no LF'],
    ['['.repeat(100_000), 'nests deeper than 32 levels'],
  ],
  toml: [
    ['a = 1\na = 2', 'line 2 of ~/f: it is not TOML (defining a key multiple times'],
    [`a = ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'nests deeper than 32 levels'],
  ],
  yaml: [
    ['a: 1\n---\nb: 2', 'line 2 of ~/f: a second document starts'],
    ['a: {}\na: {}', 'line 2 of ~/f: "a" is there a second time'],
    ['a: &x\n  b: 1\nc: *x', 'changes these keys and no others'],
    ['a:\n  <<: 1', 'line 2 of ~/f: `<<` is not given a map'],
    ['a: &x [*x]', 'line 1 of ~/f: an alias has no anchor before it'],
    [
      [
        'k0: &k0 [1]',
        ...Array.from({ length: 30 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]`),
      ].join('\n'),
      'its aliases stand for too much',
    ],
  ],
  git: [['[a]\nb = "', 'line 2 of ~/f: git cannot read it']],
};

describe.each(Object.entries(FORMATS))('%s', (name, format) => {
  test.each(EDITS[name])(
    'in %j, setting %s moves only its bytes',
    async (text, key, value, expected) => {
      expect(await set(format, text, [{ path: key.split('/'), value }])).toBe(expected);
    },
  );

  test.each(REFUSALS[name].map(([text, why]) => [why, text]))('%s', async (why, text) => {
    const path = format === git ? ['a.b'] : ['a', 'b'];
    const attempt = async () => {
      const keys = await read(format, text);
      keys.vet(path, 7);
      await keys.with([{ path, value: 7 }]);
    };
    await expect(attempt()).rejects.toThrow(why);
  });
});

test.each(['toml', 'yaml', 'git'])(
  '%s: a text of too many lines is refused unparsed',
  async (name) => {
    await expect(read(FORMATS[name], '[\n'.repeat(250_001))).rejects.toThrow(
      'more than 250,000 lines and commas',
    );
  },
);

test('a text that is not UTF-8 is refused with the cause', async () => {
  await expect(readKeys(json, '{\n"\xe9": 1}', '~/f')).rejects.toThrow(
    'line 2 of ~/f: it is not UTF-8',
  );
  await expect(readKeys(json, '\xff\xfe{\0}\0', '~/f')).rejects.toThrow('saved as UTF-16');
});

const names = fc.constantFrom('a', 'b', 'c', 'two words', 'x.y', 'é', 'no', '1');
const texts = fc.oneof(
  fc.constantFrom('', 'yes', '# x', 'a: b', '// ,', '"\\\n', ' x '),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const plain = fc.oneof(
  texts,
  fc.boolean(),
  fc.integer(),
  fc.constantFrom(0.5, new Real(2), 2n ** 60n, 1e21),
);
const tableOf = (values) =>
  fc
    .uniqueArray(fc.tuple(names, values), { maxLength: 4, selector: ([name]) => name })
    .map(Object.fromEntries);
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    plain,
    tableOf(tie('value')),
    fc.array(tie('value'), { maxLength: 3 }),
  ),
}));

/** Writers of a table as people lay one out. `note` gives a comment or nothing, and `flip` chooses. */
const WRITERS = {
  json: function write(table, { note, flip }, path = []) {
    const indent = '\t'.repeat(path.length);
    const entries = Object.entries(table);
    const trailing = flip();
    const lines = entries.map(([name, value], at) => {
      const here = [...path, name];
      const text =
        isTable(value) && flip() ? write(value, { note, flip }, here) : inline(json.syntax, value);
      const comma = trailing || at < entries.length - 1 ? ',' : '';
      return `${note('\n//', path)}\n${indent}\t${json.syntax.label(name)}${text}${comma}${note(' //', path)}`;
    });
    return `{${lines.join('')}\n${indent}}`;
  },
  toml: function write(table, { note, flip }, path = []) {
    const dotted = (all) => all.map((name) => toml.syntax.label(name).slice(0, -3)).join('.');
    const [lines, sections] = [[], []];
    for (const [name, value] of Object.entries(table)) {
      const here = [...path, name];
      const line = (key, item) =>
        `${note('\n#', path)}\n${dotted(key)} = ${inline(toml.syntax, item)}${note(' #', path)}`;
      if (isTable(value) && flip())
        sections.push(`\n\n[${dotted(here)}]${write(value, { note, flip }, here)}`);
      else if (isTable(value) && !flip())
        lines.push(...Object.entries(value).map(([inner, item]) => line([name, inner], item)));
      else if (Array.isArray(value) && value.every(isTable) && flip())
        sections.push(
          ...value.map((item) => `\n[[${dotted(here)}]]${write(item, { note, flip }, here)}`),
        );
      else lines.push(line([name], value));
    }
    return [...lines, ...sections].join('');
  },
  yaml: function write(table, { note, flip }, path = []) {
    const indent = '  '.repeat(path.length);
    const lines = Object.entries(table).map(([name, value]) => {
      const head = `${note(`\n${indent}#`, path)}\n${indent}${yaml.syntax.label(name)}`;
      if (
        typeof value !== 'object' ||
        value instanceof Real ||
        Object.keys(value).length === 0 ||
        flip()
      )
        return head + inline(yaml.syntax, value) + note(' #', path);
      if (isTable(value))
        return head + note('#', path) + write(value, { note, flip }, [...path, name]);
      return head + value.map((item) => `\n${indent}- ${inline(yaml.syntax, item)}`).join('');
    });
    return lines.join('');
  },
  git: (table, { note, flip }) =>
    Object.entries(table)
      .map(
        ([name, value]) =>
          `${note('\n;', [])}\n[${name[0]}]${flip() ? '\n\t' : ' '}${name.slice(2)} = ${JSON.stringify(value)}${note(' #', [])}`,
      )
      .join(''),
};

const gitNames = fc.constantFrom('a.a', 'a.b', 'b.a', 'b.c');
const CASES = {
  nested: {
    table: tableOf(values),
    path: fc.array(names, { minLength: 1, maxLength: 3 }),
    value: values,
  },
  git: {
    table: fc.dictionary(gitNames, fc.constantFrom('x', ' # y', 3, true)),
    path: fc.tuple(gitNames),
    value: fc.oneof(texts, fc.array(texts, { minLength: 2, maxLength: 3 })).map(asGitValue),
  },
};

/** Every key that has no table for a value, by its path. */
function flat(table, path = []) {
  return Object.entries(table).flatMap(([name, value]) =>
    isTable(value) ? flat(value, [...path, name]) : [[[...path, name], value]],
  );
}

test.each(Object.keys(FORMATS))(
  '%s: setting keys changes no other key or comment',
  async (name) => {
    const format = FORMATS[name];
    const { table, path, value } = CASES[name] ?? CASES.nested;
    const settings = fc.array(fc.record({ path, value: fc.option(value, { nil: undefined }) }), {
      minLength: 1,
      maxLength: 3,
    });
    const layout = fc.record({
      coins: fc.array(fc.boolean(), { minLength: 61, maxLength: 61 }),
      bom: fc.constantFrom('', '\ufeff'),
      ending: fc.constantFrom('\n', '\r\n'),
    });

    const property = fc.asyncProperty(
      table,
      settings,
      layout,
      async (content, wanted, { coins, bom, ending }) => {
        let flips = 0;
        const flip = () => coins[flips++ % coins.length];
        const comments = [];
        const note = (mark, within) => (flip() ? `${mark} note ${comments.push(within)}, {` : '');
        const lines =
          WRITERS[name](content, { note, flip }).replace(/^\n/, '') + (flip() ? '\n' : '');
        const text = bom + lines.replaceAll('\n', ending);
        const before = (await read(format, text)).value;
        const isApart = (a, b) => !startsWith(a, b) && !startsWith(b, a);
        const chosen = wanted.filter(
          ({ path }, at) =>
            wanted.slice(0, at).every((other) => isApart(other.path, path)) &&
            flat(before).every(([other]) => other.length >= path.length || isApart(other, path)),
        );

        const edited = await set(format, text, chosen);
        const after = (await read(format, edited)).value;
        for (const { path, value } of chosen)
          expect(sameMeaning(valueAt(after, path), value)).toBe(true);
        const others = (all) =>
          new Map(
            flat(all)
              .filter(([each]) => chosen.every(({ path }) => isApart(path, each)))
              .map(([each, item]) => [String(each), item]),
          );
        expect(others(after)).toEqual(others(before));
        for (const [at, within] of comments.entries()) {
          if (!chosen.some(({ path }) => startsWith(within, path)))
            expect(edited).toContain(`note ${at + 1}, {`);
        }
        expect(edited.startsWith(bom)).toBe(true);
        if (lines.includes('\n')) expect(edited).not.toMatch(ending === '\n' ? /\r/ : /(?<!\r)\n/);
      },
    );
    await fc.assert(property, seeded(format === git ? 40 : 400));
  },
);

/** The names of each table, in order. TOML's sections always follow the other keys of theirs. */
function namesIn(format, value) {
  if (!Array.isArray(value) && !isTable(value)) return null;
  const entries = Object.entries(value).map(([name, item]) => [name, item, namesIn(format, item)]);
  const floats = ([, item]) => !Array.isArray(value) && format.isUnordered?.(item);
  return [
    ...entries.filter((entry) => !floats(entry)),
    ...entries.filter(floats).sort(([a], [b]) => (a < b ? -1 : 1)),
  ].map(([name, , inner]) => [name, inner]);
}

test.each(['json', 'toml', 'yaml'])(
  '%s: rules take a new order, and no comment is lost',
  async (name) => {
    const format = FORMATS[name];
    const rulesOf = (items) =>
      fc
        .uniqueArray(fc.tuple(fc.constantFrom('a *', 'b *', '/c', '1', '20'), items), {
          selector: ([key]) => key,
        })
        .map(orderedRecord);
    const rules = rulesOf(
      fc.oneof(plain, rulesOf(plain), fc.array(rulesOf(plain), { maxLength: 2 })),
    );
    const coins = fc.array(fc.boolean(), { minLength: 61, maxLength: 61 });
    const property = fc.asyncProperty(
      rules,
      coins,
      fc.constantFrom('\n', '\r\n'),
      async (table, tosses, ending) => {
        let [flips, comments] = [0, 0];
        const flip = () => tosses[flips++ % tosses.length];
        const note = (mark) => (flip() ? `${mark} note ${++comments};` : '');
        const text = `${WRITERS[name]({ k: table, z: 1 }, { note, flip })}\n`.replaceAll(
          '\n',
          ending,
        );
        const shuffled = (value) => {
          if (Array.isArray(value)) return value.map(shuffled);
          if (!isTable(value)) return value;
          const entries = Object.entries(value).map(([key, item]) => [key, shuffled(item)]);
          const first = entries.filter(flip).reverse();
          return orderedRecord([...first, ...entries]);
        };
        const wanted = shuffled((await read(format, text)).value.k ?? {});

        const edited = await set(format, text, [{ path: ['k'], value: wanted }]);
        expect(namesIn(format, (await read(format, edited)).value.k)).toEqual(
          namesIn(format, wanted),
        );
        expect(edited.match(/note \d+;/g)?.sort()).toEqual(text.match(/note \d+;/g)?.sort());
      },
    );
    await fc.assert(property, seeded(150));
  },
);
