import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

function applied(entries) {
  const world = new World({ platform: 'linux' });
  const fields = entries.map(([name, value]) => `["${name}"] = "${value}"`);
  world.config(`niwa.gitconfig { ${fields.join(', ')} }`);
  world.apply();
  return world;
}

function swapByHand(world, entries) {
  const sections = entries.map(([name, value]) => {
    const heading = name.replace(/\.[^.]*$/, '').replace(/\.(.*)/, ' "$1"');
    return `[${heading}]\n\t${name.split('.').at(-1)} = ${value}\n`;
  });
  world.write('~/.gitconfig', sections.reverse().join(''));
}

test.each([
  ['url.a:.insteadOf', 'url.b:.insteadOf', 'drift'],
  ['url.a:.pushInsteadOf', 'url.b:.pushInsteadOf', 'drift'],
  ['http.extraHeader', 'http.https://h.extraHeader', 'drift'],
  ['credential.helper', 'credential.https://h.helper', 'drift'],
  ['gc.refs/a*.reflogExpire', 'gc.refs/*.reflogExpireUnreachable', 'drift'],
  ['trailer.a.key', 'trailer.b.key', 'drift'],
  ['hook.a.event', 'hook.b.event', 'drift'],
  ['transfer.hideRefs', 'uploadpack.hideRefs', 'drift'],
  ['gpg.program', 'gpg.openpgp.program', 'drift'],
  ['color.diff', 'diff.color', 'drift'],
  ['color.diff', 'status.color', 'in-sync'],
  ['url.a:.insteadOf', 'url.b:.pushInsteadOf', 'in-sync'],
  ['http.proxy', 'http.https://h.extraHeader', 'in-sync'],
  ['http.username', 'credential.username', 'in-sync'],
])('%s and %s, swapped by hand, are %s', (first, second, state) => {
  const entries = [first, second].map((name) => [name, 'never']);
  const world = applied(entries);
  swapByHand(world, entries);
  expect(new Set(Object.values(world.states()))).toEqual(new Set(['in-sync', state]));
});

test('pull carries which of two URLs with one prefix git chooses to the next machine', () => {
  const entries = ['a', 'b'].map((host) => [`url.git@${host}:.insteadOf`, 'gh:']);
  const [world, next] = [applied(entries), applied(entries)];
  const chosen = () => next.git('ls-remote', '--get-url', 'gh:x');
  expect(chosen()).toBe('git@a:x');
  swapByHand(world, entries);
  world.ok('pull', '--all');
  next.write('@self/init.luau', world.read('@self/init.luau'));
  next.apply('--verify');
  expect(chosen()).toBe('git@b:x');
});
