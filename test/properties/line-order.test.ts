import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATIENT, seeded } from '../support/runs.ts';
import { World } from '../support/world.ts';

const NAMES = ['a', 'b', 'c', 'd', 'x *', 'y *'];
const GIT_NAMES = ['a.a', 'a.b', 'b.a', 'c.a', 'include.path', 'includeIf.gitdir:/.path'];

const FORMATS = {
  json: { names: NAMES, line: (table) => `niwa.json("~/f", ${table})` },
  toml: { names: NAMES, line: (table) => `niwa.toml("~/f", ${table})` },
  gitconfig: { names: GIT_NAMES, line: (table) => `niwa.gitconfig(${table}, { file = "~/f" })` },
};

/** The statements of a config. Those of another kind lie between them, so that each is a batch of its own. */
function linesOf(format, entries, version) {
  const statements = [[]];
  for (const { name, value, startsStatement } of entries) {
    if (startsStatement && statements[0].length > 0) statements.push([]);
    statements.at(-1).push(`["${name}"] = ${value}`);
  }
  return statements.flatMap((fields, at) => [
    format.line(`{ ${fields.join(', ')} }`),
    `niwa.file("~/between-${at}", { content = "${version}" })`,
  ]);
}

test.each(Object.keys(FORMATS))(
  '%s: one apply follows any change of the lines, in a file that nobody else edits',
  PATIENT,
  (kind) => {
    const format = FORMATS[kind];
    const entry = fc.record({
      name: fc.constantFrom(...format.names),
      value: fc.constantFrom('1', '1', '2', kind === 'gitconfig' ? '{ 1, 2 }' : '{ k = 1 }'),
      startsStatement: fc.constantFrom(false, false, true),
    });
    const config = fc.uniqueArray(entry, { selector: ({ name }) => name, minLength: 3 });
    const property = fc.property(fc.array(config, { minLength: 4, maxLength: 4 }), (versions) => {
      const world = new World({ platform: 'linux' });
      for (const [version, entries] of versions.entries()) {
        world.config(...linesOf(format, entries, version));
        const { code, output } = world.niwa('apply', '--yes', '--verify');
        expect(code, output).toBe(0);
        const { orphans } = world.json('plan');
        if (orphans.length > 0) world.ok('pull', '--remove', ...orphans);
      }
    });
    // A case takes seconds, so it is not shrunk.
    fc.assert(property, { ...seeded(4), endOnFailure: true });
  },
);
