import fs from 'node:fs';
import { readBrewfile, readScript } from '@niwa/importers';
import { formatJournal, parseJournal } from '@niwa/journal';
import { parseLockfile, serializeLockfile, validateLockfile } from '@niwa/lockfile';
import { formatPlist, parseOldStyle, parsePlist } from '@niwa/plist';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importers } from '../support/importers.ts';
import { PATIENT, seeded } from '../support/runs.ts';
import { World } from '../support/world.ts';
import { niwa } from './in-process.ts';

const fixture = (name) => fs.readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

/** Marks that mean something to one parser or another. */
const MARKS = [
  ...'"\'`\\{}[]()<>&#$;=,.:-/*%\n\r\0',
  ...'$( $X <<X ]]> <![CDATA[ &#x110000; <!-- 1e999 99999999999999999999 __proto__ constructor nil \\u{d800}'.split(
    ' ',
  ),
];

const edit = fc.tuple(
  fc.noBias(fc.nat()),
  fc.oneof(fc.nat(2), fc.nat(40)),
  fc.oneof(
    fc.constantFrom(...MARKS).map((mark) => Buffer.from(mark)),
    fc.uint8Array({ maxLength: 2 }),
    fc.constantFrom('repeat', 'overwrite'),
  ),
  fc.nat(255),
);

/** A sample with a few spans cut, repeated or replaced. */
function mutationsOf(samples) {
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([sample, edits]) =>
      edits.reduce((bytes, [place, length, insert, byte]) => {
        const at = place % bytes.length || 0;
        const span = bytes.subarray(at, at + length);
        const made = {
          repeat: Buffer.concat([span, span]),
          overwrite: Buffer.alloc(span.length, byte),
        };
        return Buffer.concat([
          bytes.subarray(0, at),
          typeof insert === 'string' ? made[insert] : insert,
          bytes.subarray(at + length),
        ]);
      }, Buffer.from(sample)),
    );
}

/** `read` may refuse, but only with the error that it promises. Some inputs must do each. */
async function survives(samples, errorName, read, quick = 3000) {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(mutationsOf(samples), async (bytes) => {
      try {
        await read(bytes);
        outcomes.add('read');
      } catch (error) {
        if (error.name !== errorName) throw error;
        outcomes.add('refused');
      }
    }),
    seeded(quick),
  );
  expect([...outcomes].sort()).toEqual(['read', 'refused']);
}

test('property lists', PATIENT, () => {
  const binary = fixture('every-type.plist');
  return survives([binary, formatPlist(parsePlist(binary))], 'PlistError', (bytes) =>
    formatPlist(parsePlist(bytes)),
  );
});

test('old-style property lists', PATIENT, () =>
  survives(['{ enabled = 0; "a b" = (1, "x\\n\\U00e9", { k = v; }); }'], 'PlistError', (bytes) =>
    parseOldStyle(String(bytes)),
  ),
);

const BREWFILE = `# Tools
tap "me/tools", "https://example.invalid/tools.git"
brew 'jq' # for JSON
brew "postgresql@17", restart_service: :changed, args: ["with-x"]
if OS.mac?
  cask("firefox", args: { appdir: "~/Applications" })
end
mas "Xcode",
  id: 497_799_835
npm "prettier" unless ENV["CI"]
`;

test('Brewfiles, where no line is too odd to be listed', PATIENT, () =>
  fc.assert(
    fc.property(mutationsOf([BREWFILE]), (bytes) => {
      const lines = String(bytes).split('\n').length;
      for (const { line } of readBrewfile('Brewfile', String(bytes), importers()))
        expect(line).toBeLessThanOrEqual(lines);
    }),
    seeded(3000),
  ),
);

test('shell scripts', PATIENT, () =>
  survives(
    [fixture('setup-script.txt')],
    'NiwaError',
    (bytes) => readScript('setup', String(bytes), importers()),
    1000,
  ),
);

test('locks', PATIENT, () =>
  survives(
    [fixture('niwa.lock')],
    'LockfileError',
    (bytes) => {
      validateLockfile(String(bytes));
      const lock = parseLockfile(String(bytes));
      expect(parseLockfile(serializeLockfile(lock))).toEqual(lock);
    },
    1000,
  ),
);

test('journals', PATIENT, () =>
  survives([fixture('journal.json')], 'NiwaError', (bytes) =>
    formatJournal(parseJournal(String(bytes), 'journal.json')),
  ),
);

const ODD =
  `nil true 0 -1 1.5 2^53 0/0 "" "\\0" "\\xff" "~/x" "@self/" ".." "__proto__" {} {{}} {1,nil,3} {[true]=1}
{name={}} {__proto__={}} {["$niwa"]="render"} {["$niwa"]="secret"} {["$niwa"]="plist.date",argument={}}
print niwa niwa.absent vector.zero buffer.create(1) setmetatable({},{__index=error})`.split(/\s/);

test('configs, on their way across the bridge', PATIENT, async () => {
  const world = new World();
  const sample = String(fixture('every-call.luau'));
  const [head] = sample.split('\n').filter((line) => line.includes('require("@niwa")'));
  const statements = sample.split(/\n(?=niwa\.|local )/).slice(1);
  const withOddValue = fc
    .tuple(fc.constantFrom(...statements), fc.nat(99), fc.constantFrom(...ODD))
    .map(([statement, nth, odd]) => {
      const values = [...statement.matchAll(/"[^"\n]*"|\b\d+\b|\btrue\b|\{[^{}]*\}/g)];
      const { 0: value = '', index = 0 } = values[nth % values.length] ?? {};
      return `${statement.slice(0, index)}(${odd})${statement.slice(index + value.length)}`;
    });
  await fc.assert(
    fc.asyncProperty(fc.oneof(mutationsOf(statements), withOddValue), async (text) => {
      world.write('@self/init.luau', Buffer.concat([Buffer.from(`${head}\n`), Buffer.from(text)]));
      const { code, error } = await niwa(world, 'plan');
      if (code === 1)
        expect(error.diagnostics?.[0].location?.file, error.message).toBe('init.luau');
    }),
    seeded(500),
  );
});
