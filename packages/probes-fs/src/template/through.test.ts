import { expect, test } from 'vitest';
import { fill } from './fill.ts';
import { FILE_SYNTAX, INLINE_SYNTAX, mistakesIn } from './syntax.ts';
import { carry } from './through.ts';

const fillings = new Map(
  Object.entries({ a: 'Ann', n: '1', none: '', two: 'l1\nl2', s: 'pw', on: true, off: false }),
);
const rendered = (template) => fill(FILE_SYNTAX.parse(template), fillings);
const carried = (template, live, syntax = FILE_SYNTAX) => {
  const result = carry({ syntax, template, fillings, secrets: new Set(['s']) }, live);
  return result.fault ? `${result.fault} ${result.tags?.[0].name ?? ''}`.trim() : result.template;
};

test.each([
  ['{{a}} {{ n }} {{ on }} <&>', 'Ann 1 true <&>'],
  [
    `\${HOME} {{.ID}} {"x":{"y":{{n}}}} {{ a.b }} {{}}`,
    `\${HOME} {{.ID}} {"x":{"y":1}} {{ a.b }} {{}}`,
  ],
  ['\\{{ a }} C:\\\\{{ a }} \\\\\\{{#b}} \\n', '{{ a }} C:\\Ann \\{{#b}} \\n'],
  ['x\n  {{#on}} \ny\n{{/on}}\n{{^on}}\nz\n{{/on}}', 'x\ny\n'],
  ['\uFEFF{{^off}}\r\ny\r\n{{/off}}\r\nz', '\uFEFFy\r\nz'],
  ['x {{#on}}y{{#off}}z{{/off}}{{/on}}\n{{#none}}w{{/none}}\n', 'x y\n\n'],
])('%j renders to %j', (template, text) => expect(rendered(template)).toBe(text));

test.each([
  ['{{#off}}{{ typo }}{{/off}}', '{{ typo }} has no value'],
  ['{{ constructor }}', '{{ constructor }} has no value'],
  ['{{#on}}', '{{#on}} is never ended'],
  ['{{/on}}', '{{/on}} ends no section'],
  ['{{#on}}{{/off}}', '{{/off}} does not end {{#on}}'],
])('%j is a mistake', (template, message) => {
  const mistakes = mistakesIn(FILE_SYNTAX.parse(template), new Set(fillings.keys()));
  expect(mistakes).toMatchObject([{ message }]);
});

const SECTIONS = 'a\n{{#on}}\nb\n{{/on}}\n{{^on}}\nc\n{{/on}}\nd\n';

test.each([
  ['a line in a section', SECTIONS, 'a\nB\nd\n', SECTIONS.replace('b', 'B')],
  [
    'lines on both sides of an edge',
    SECTIONS,
    'A\nB\nd\n',
    SECTIONS.replace('a', 'A').replace('b', 'B'),
  ],
  ['a new line at an edge', SECTIONS, 'a\nb\nx\nd\n', SECTIONS.replace('d', 'x\nd')],
  ['an indented line at an edge', SECTIONS, 'a\nb\n x\nd\n', SECTIONS.replace('b', 'b\n x')],
  [
    'a comment mark in front',
    'a\n{{#on}}\nb {{a}}\n{{/on}}\n',
    'a\n# b Ann\n',
    'a\n{{#on}}\n# b {{a}}\n{{/on}}\n',
  ],
  ['all text deleted', SECTIONS, '', '{{#on}}\n{{/on}}\n{{^on}}\nc\n{{/on}}\n'],
  ['a line after a last tag', '{{#on}}\nb\n{{/on}}', 'b\nx\n', '{{#on}}\nb\n{{/on}}\nx\n'],
  [
    'CRLF and a BOM',
    SECTIONS,
    '\uFEFFa\r\nb\r\nD\r\n',
    `\uFEFF${SECTIONS.replace('d', 'D').replaceAll('\n', '\r\n')}`,
  ],
  [
    'text beside values',
    'k = {{a}} {{n}}px\n',
    'key = "Ann" 1px # 1\n',
    'key = "{{a}}" {{n}}px # 1\n',
  ],
  ['text beside several lines', 'k = {{two}};\n', 'key = l1\nl2;\n', 'key = {{two}};\n'],
  ['a typed tag', '{{a}}\n', 'Ann\n{{ a }} \\{{/on}}\n', '{{a}}\n\\{{ a }} \\\\\\{{/on}}\n'],
  ['a changed value', 'k = {{a}}\n', 'k = Bob\n', 'value a'],
  ['a longer number', 'k = {{n}}\n', 'k = 10\n', 'value n'],
  ['a longer name', 'k = {{a}}\n', 'k = Ann Lee\n', 'value a'],
  ['a value kept as a comment', 'k = {{n}}\n', 'k = 2 # was 1\n', 'value n'],
  ['an empty value filled in', 'k = "{{none}}"\n', 'k = "/x"\n', 'value none'],
  ['a deleted value', 'x\nk = {{a}}\n', 'x\n', 'value a'],
  ['a longer secret', 'k {{s}}\n', 'k pw;more\n', 'value s'],
  ['the line of a section that is off', '{{#off}}sudo {{/off}}ls\nx\n', 'x\n', 'section off'],
  ['no final newline in a last section', '{{#on}}\nb\n{{/on}}\n', 'b', 'proof'],
  ['one word across an edge', 'a{{#on}}b{{/on}}\n', 'x\n', 'section on'],
])('%s', (_, template, live, expected) => expect(carried(template, live)).toBe(expected));

test.each([
  ['a\nx\nb\nd\n', '{{#on}}\n'],
  ['a\nb\nx\nd\n', '{{/on}}\n'],
  ['a\nB\nx\nd\n', '{{#on}}\n'],
  ['a\nB\nd\n', undefined],
  ['a\nb\n\nd\n', undefined],
  ['a\nb\nd\nx\n', undefined],
])('in %j, the section tag beside new lines is %j', (live, tag) => {
  const rendering = { syntax: FILE_SYNTAX, template: SECTIONS, fillings, secrets: new Set() };
  expect(carry(rendering, live).edge?.source).toBe(tag);
});

test("niwa.render's text takes an edit, but no brace", () => {
  expect(carried('k {a}\n', 'key Ann\n', INLINE_SYNTAX)).toBe('key {a}\n');
  expect(carried('k {a}\n', 'k Ann\n{n}\n', INLINE_SYNTAX)).toBe('spelling');
});

test('a long template with many edits takes them all', () => {
  const template = Array.from({ length: 3000 }, (_, at) => `k${at} = {{a}}\n`).join('');
  const edit = (text) => text.replace(/^k(\d+00) /gm, 'key$1 ');
  expect(carried(template, edit(rendered(template)))).toBe(edit(template));
});
