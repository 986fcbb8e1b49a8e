import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sha256 } from '../../packages/files/src/digest.ts';
import { fromRecipe } from '../../packages/probes-fs/src/entries/from-recipe.ts';
import { maskedTexts } from '../../packages/probes-fs/src/entries/live-rendering.ts';
import { fillingsOf, render } from '../../packages/probes-fs/src/entries/recipe.ts';
import { FILE_SYNTAX } from '../../packages/probes-fs/src/template/syntax.ts';
import { seeded } from '../support/runs.ts';

const [OLD, NEW] = ['oldQ7zK', 'newW3xJ'];
const scrap = fc.constantFrom(
  ...['\n', '\n', '\n', '\r\n', ' ', '\t', ' = ', 'key', 'x', '1', '"', 'é', '😀', '\uFEFF'],
  ...['\\', '{', '}', '{{', '}}', '{{.ID}}', '$&'],
);
const join = (parts) => parts.join('');
const { template } = fc.letrec((again) => ({
  template: fc.array(again('piece'), { maxLength: 6 }).map(join),
  piece: fc.oneof(
    { maxDepth: 2 },
    fc.array(scrap, { maxLength: 6 }).map((parts) => `${join(parts)}.\n`),
    fc.constantFrom('a = {{ a }}\n', '{{b}}', ' {{ s }}\n', 'key "{{s}}" ', ' \\{{ a }}'),
    fc
      .tuple(fc.constantFrom('#', '^'), fc.constantFrom('', '\n', ' \r\n'), again('template'))
      .map(([sign, end, body]) => `{{${sign}on}}${end}${body}{{/on}}${end}`),
  ),
}));
const value = fc.oneof(fc.array(scrap, { maxLength: 3 }).map(join), fc.nat(20), fc.boolean());
const typed = fc.oneof(
  { weight: 8, arbitrary: scrap },
  fc.constantFrom('new line\n', '{{ a }}', '{{/on}}\n', '{{ s }}'),
  fc.constantFrom(OLD, NEW),
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.array(typed, { maxLength: 3 }).map(join)), {
  minLength: 1,
  maxLength: 3,
});

const filledWith = (recipe, secret) => render(recipe, fillingsOf(recipe, new Map([['s', secret]])));
const tagsOf = (text) =>
  FILE_SYNTAX.parse(text).flatMap((piece) => (piece.type === 'text' ? [] : piece.source.trim()));

test('a template is spelt just as it was written', () => {
  const anything = fc.array(fc.oneof(typed, fc.constant('{{#on}}'))).map(join);
  fc.assert(
    fc.property(anything, (text) => FILE_SYNTAX.spell(FILE_SYNTAX.parse(text)) === text),
    seeded(500),
  );
});

test('pull reproduces the live bytes or holds back, and no secret reaches the repo or a diff', async () => {
  const outcomes = { pulled: 0, held: 0 };
  const values = fc.record({ a: value, b: value, on: fc.boolean() }, { noNullPrototype: true });
  await fc.assert(
    fc.asyncProperty(template, values, edits, fc.boolean(), async (text, given, made, rotated) => {
      const recipe = { template: text, values: { ...given, s: { secret: 's' } }, file: '@self/t' };
      const written = filledWith(recipe, OLD);
      const characters = [...written];
      for (const [at, cut, put] of made) characters.splice(at % (characters.length + 1), cut, put);
      const live = characters.join('');
      fc.pre(live !== written);

      const stat = { type: 'file', mode: 0o600, size: 0 };
      const files = { follow: () => stat, read: () => Buffer.from(live) };
      const machine = { files, paths: { config: '/repo' }, locate: (key) => key };
      const vault = { reveal: async () => (rotated ? NEW : OLD) };
      const acknowledged = { spec: { content: recipe }, bytes: sha256(written) };
      const actual = { stat, spec: {}, bytes: sha256(live), secret: true };
      const declared = { ...acknowledged, kind: 'file' };
      const changed = { key: '/a', declared, acknowledged, actual, reveal: true };
      const secrets = [
        ...(written.includes(OLD) || !rotated ? [OLD] : []),
        ...(rotated ? [NEW] : []),
      ];

      const answer = await fromRecipe(machine, vault, changed, recipe);
      const told = JSON.stringify([answer, await maskedTexts(machine, vault, recipe, changed)]);
      for (const secret of secrets) expect(told).not.toContain(secret);
      outcomes[answer.rewrite ? 'pulled' : 'held']++;
      expect(answer.obstacle === undefined).toBe(answer.rewrite !== undefined);
      if (!answer.rewrite) return;
      const [{ content }] = answer.rewrite.copies;
      const isToday = live === filledWith({ ...recipe, template: content }, rotated ? NEW : OLD);
      if (!isToday) expect(filledWith({ ...recipe, template: content }, OLD)).toBe(live);
      expect(isToday || answer.merged !== undefined).toBe(true);
      expect(tagsOf(content)).toEqual(tagsOf(text));
    }),
    seeded(800),
  );
  expect(outcomes.pulled).toBeGreaterThan(outcomes.held / 2);
  expect(outcomes.held).toBeGreaterThan(0);
});
