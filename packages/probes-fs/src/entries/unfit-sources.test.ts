import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'7'.repeat(64)}\nsize 204800\n`;

test.each([
  ['a source', 'niwa.file("~/d/font", { source = "@self/files/font" })', POINTER],
  [
    'a source with CRLF',
    'niwa.file("~/d/font", { source = "@self/files/font" })',
    POINTER.replaceAll('\n', '\r\n'),
  ],
  ['a file of a folder', 'niwa.file("~/d", { source = "@self/files" })', POINTER],
  ['a template', 'niwa.file("~/d/font", { template = "@self/files/font" })', POINTER],
  ["a link's source", 'niwa.link("~/d/font", { to = "@self/files/font" })', POINTER],
])(
  '%s that is a Git LFS pointer waits for its file, and holds up nothing else',
  (_, line, text) => {
    const world = new World();
    world.write('@self/files/font', text);
    world.config(line, 'niwa.file("~/other", { content = "" })');
    expect(world.niwa('check').output).toContain('@self/files/font is only a Git LFS pointer');
    const { code } = world.niwa('apply', '--yes');
    expect([code, world.has('~/d/font'), world.has('~/other')]).toEqual([1, false, true]);
    world.write('@self/files/font', 'glyphs');
    world.apply();
    expect(world.read('~/d/font')).toBe('glyphs');
  },
);

test.each([
  ['a source', 'niwa.file("~/d/token", { source = "@self/files/deep/token" })', '@self'],
  ['a file of a folder', 'niwa.file("~/d", { source = "@self/files/deep" })', '@self/files'],
  ['a template', 'niwa.file("~/d/token", { template = "@self/files/deep/token" })', '@self'],
  ["a link's source", 'niwa.link("~/d/token", { to = "@self/files/deep/token" })', '@self'],
])('%s that git-crypt has not opened waits until it has', (_, line, folder) => {
  const world = new World();
  world.write(`${folder}/.gitattributes`, 'token filter=git-crypt diff=git-crypt\n');
  world.write('@self/files/deep/token', `\0GITCRYPT\0${'x'.repeat(20)}`);
  world.config(line, 'niwa.file("~/other", { content = "" })');
  const { code, output } = world.niwa('apply', '--yes');
  expect([code, world.has('~/d/token'), world.has('~/other')]).toEqual([1, false, true]);
  expect(output).toContain('@self/files/deep/token is still encrypted by git-crypt');
  world.write('@self/files/deep/token', 'opened');
  world.apply();
  expect(world.read('~/d/token')).toBe('opened');
});

function savedMeanwhile(line) {
  const world = new World();
  world.write('@self/files/a', 'planned');
  const save = `echo saved > ${world.repo}/files/a; : > ~/ran`;
  world.config(
    `local _ = niwa.run("${save}", { creates = "~/ran" }).changed`,
    line,
    'niwa.file("~/z", { content = "" })',
  );
  return world;
}

test('a source that is saved during an apply waits for the next one, and the rest goes on', () => {
  const world = savedMeanwhile('niwa.file("~/a", { source = "@self/files/a" })');
  expect(world.niwa('apply', '--yes').output).toContain('waits for the next one');
  expect(Object.keys(world.snapshot())).toEqual(['', 'ran', 'z']);
  world.apply();
  expect(world.read('~/a')).toBe('saved\n');
});

test('a template that is saved during an apply is rendered as it was planned', () => {
  const world = savedMeanwhile('niwa.file("~/a", { template = "@self/files/a" })');
  world.apply();
  expect([world.read('~/a'), world.states()['file:~/a']]).toEqual(['planned', 'pending']);
});

test("on Linux, what is under ~/Library is skipped as a Mac's, whichever kind declares it", () => {
  const world = new World({ platform: 'linux' });
  world.config(
    'niwa.file("~/Library/a", { content = "" })',
    'niwa.link("~/Library/b", { to = "~/b" })',
    'niwa.directory("~/Library/c")',
    'niwa.json("~/Library/d.json", { size = 1 })',
    `niwa.git("~/Library/e", { url = "${world.repo}" })`,
    'niwa.file("~/Librarything", { content = "" })',
  );
  world.apply();
  expect(Object.values(world.states())).toEqual([...Array(5).fill('skipped'), 'in-sync']);
  expect(world.has('~/Library')).toBe(false);
});

test("a line at the edge of a template's section is a decision", () => {
  const world = new World();
  world.write('@self/files/ssh', 'Host public\n{{#work}}\nHost bastion\n{{/work}}\n');
  world.config('niwa.file("~/ssh", { template = "@self/files/ssh", values = { work = true } })');
  world.apply();
  world.write('~/ssh', `${world.read('~/ssh')}  ForwardAgent yes\n`);
  expect(world.ok('pull', '--all').stdout).toContain('either side of {{/work}}');
  world.ok('pull', '~/ssh');
  expect(world.read('@self/files/ssh')).toContain('  ForwardAgent yes\n{{/work}}\n');
});
