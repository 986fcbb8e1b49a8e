import { allOf, anyOf, canCoincide, factIs, not } from '@niwa/model';
import { expect, test } from 'vitest';
import { renderPassages, saysUnderCondition } from './compose.ts';
import { renderCondition } from './conditions.ts';

const [mac, arm] = [factIs('platform', 'darwin'), factIs('arch', 'arm64')];
const [work, home] = [factIs('name', 'work'), factIs('name', 'home')];
const [pop, debian, none] = ['pop', 'debian', ''].map((id) => factIs('distro', id));

test.each([
  [not(mac), 'niwa.machine.platform == "linux"'],
  [anyOf(factIs('platform', 'windows'), not(work)), 'niwa.machine.name ~= "work"'],
  [allOf(not(home), work), 'niwa.machine.name == "work"'],
  [allOf(work, home), 'false'],
  [allOf(mac, anyOf(pop, debian)), 'false'],
  [
    allOf(not(mac), not(none), anyOf(pop, debian)),
    'niwa.machine.distro == "pop" or niwa.machine.distro == "debian"',
  ],
  [allOf(not(mac), none), 'niwa.machine.platform == "linux" and niwa.machine.distro == ""'],
  [allOf(anyOf(pop, debian), not(pop)), 'niwa.machine.distro == "debian"'],
  [anyOf(allOf(mac, arm), allOf(mac, not(arm)), not(mac)), 'true'],
  [allOf(anyOf(mac, work), not(mac), not(work)), 'false'],
  [
    not(anyOf({ command: 'a"b' }, allOf({ exists: '~/c', type: 'file' }, arm))),
    'not niwa.command("a\\"b") and (not niwa.exists("~/c", "file") or niwa.machine.arch == "x86_64")',
  ],
  [{ fact: 'name', like: 'w-?.*' }, 'niwa.machine.name:match("^w%-.%..*$")'],
])('%j is written as %s', (condition, luau) => {
  expect(renderCondition(condition)).toBe(luau);
});

test('lines with one condition share an if, and are found in it again', () => {
  const formula = (item, when) => ({ form: { call: 'brew.formula', args: [], item }, when });
  const text = renderPassages([formula('a'), formula('b', mac), formula('c', mac)]);
  expect(text).toBe(`niwa.brew.formula { "a" }

if niwa.machine.platform == "darwin" then
  niwa.brew.formula {
    "b",
    "c",
  }
end`);
  const asked = [formula('c', mac), formula('a', mac), formula('c', arm)];
  expect(asked.map((each) => saysUnderCondition(text, each))).toEqual([true, false, false]);
  expect([canCoincide(mac, arm), canCoincide(mac, not(mac))]).toEqual([true, false]);
});
