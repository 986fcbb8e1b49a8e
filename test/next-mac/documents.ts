import fc from 'fast-check';
import { editedList } from './edits.ts';
import { readDocuments } from './judges.ts';

/** An app looks a word up by name, and tries rules in turn. */
const WORDS = ['theme', 'editor.fontSize', 'zoom', 'Alpha', 'end', 'größe'];
const RULES = ['git *', '* --force', '*.md', 'src/**', '10', '2', 'a "b"'];

/** Each is spelled alike in JSON, TOML and YAML. */
const scalar = fc.constantFrom(
  ...['true', 'false', '0', '-7', '1.5', '[]', '["b", "a"]'],
  ...['"allow"', '"deny"', '""', '"12"', '"no"', '"a\\\\b \\"c\\"\\n"', '"é ]] {x} #"'],
);
const name = fc.constantFrom(...WORDS, ...RULES);
const nameOf = ([first]) => first;

/** A table is a list of `[name, value]`, as an object would sort names such as "10". */
const tableOf = (value) =>
  fc.uniqueArray(fc.tuple(name, value), { selector: nameOf, maxLength: 4 });
const value = fc.oneof(scalar, scalar, tableOf(fc.oneof(scalar, scalar, tableOf(scalar))));
const entries = editedList(fc.tuple(name, value), nameOf, { maxLength: 5 });

const isTable = Array.isArray;
const quoted = JSON.stringify;

function json(table, indent = '') {
  const lines = table.map(
    ([key, item]) =>
      `\n${indent}  ${quoted(key)}: ${isTable(item) ? json(item, `${indent}  `) : item}`,
  );
  return `{${lines}\n${indent}}`;
}

function yaml(table, indent = '') {
  const after = (item) => {
    if (!isTable(item)) return ` ${item}\n`;
    return item.length > 0 ? `\n${yaml(item, `${indent}  `)}` : ' {}\n';
  };
  return table.map(([key, item]) => `${indent}${quoted(key)}:${after(item)}`).join('');
}

function toml(table) {
  const pair = ([key, item]) =>
    `${quoted(key)} = ${isTable(item) ? `{ ${item.map(pair).join(', ')} }` : item}`;
  return table.map((entry) => `${pair(entry)}\n`).join('');
}

/** Each file has keys at its top and a table of rules. In YAML, another table inherits those. */
const WRITERS = {
  json: (top, rules) => `${json([...top, ['rules', rules]])}\n`,
  toml: (top, rules) => `${toml(top)}\n[rules]\n${toml(rules)}`,
  yaml: (top, rules) =>
    `${yaml(top)}rules: &rules\n${yaml(rules, '  ')}heir:\n  <<: *rules\n  own: 1\n`,
};

const INBOX = '@self/modules/inbox.luau';
const fileOf = (format) => `~/.config/app/settings.${format}`;

function write(world, documents, stage) {
  for (const [format, { top, rules }] of Object.entries(documents))
    world.write(fileOf(format), WRITERS[format](top[stage], rules[stage]));
}

/**
 * Whether an entry's place in its table is compared. What is taken in keeps its whole order, but words that
 * move later are no change, since apps sort them. TOML gives a table no place among its neighbours.
 */
const hasPlace = (format, stage) => (key, item) =>
  !(format === 'toml' && item.entries) && (stage === 'before' || RULES.includes(key.slice(1, -1)));

/** Each table as its values by name, and the order of those names whose place counts. */
function judged(read, isPlaced) {
  if (Array.isArray(read)) return read.map((item) => judged(item, isPlaced));
  if (!read.entries) return read;
  const all = read.entries.map(([key, item]) => [key, judged(item, isPlaced)]);
  const order = read.entries.filter((entry) => isPlaced(...entry)).map(nameOf);
  return { order, values: Object.fromEntries(all) };
}

const document = fc.record({ top: entries, rules: entries, follows: fc.boolean() });

export const documents = {
  arbitrary: fc.record({ json: document, toml: document, yaml: document }, { requiredKeys: [] }),

  takeIn(owner, given) {
    write(owner.world, given, 'before');
    const { world } = owner;
    for (const [format, { follows }] of Object.entries(given)) {
      const line = `niwa.${format}("${fileOf(format)}", {}, { follow = true })\n`;
      if (follows) world.write(INBOX, world.read(INBOX) + line);
    }
    for (const format of Object.keys(given)) owner.run('add', 'keys', fileOf(format));
  },

  change: ({ world }, given) => write(world, given, 'after'),

  afterPull(owner, given) {
    for (const [format, { follows }] of Object.entries(given))
      if (!follows) owner.run('add', 'keys', fileOf(format));
  },

  read(world, given, stage) {
    const formats = Object.keys(given).filter((format) => world.has(fileOf(format)));
    const read = readDocuments(formats.map((format) => [format, world.read(fileOf(format))]));
    return Object.fromEntries(
      formats.map((format, at) => [fileOf(format), judged(read[at], hasPlace(format, stage))]),
    );
  },
};
