export default {
  identity: 'use:github:acme/shared',
  line: 'niwa.use "github:acme/shared@main"',
  needsUpstream: true,
  async prepare(_world, upstream, run) {
    upstream.module('acme/shared', { 'init.luau': '' });
    await run('update');
  },
  breakReading: (world) => world.remove('@self/niwa.lock'),
  cannot: {
    apply: 'a module makes nothing true by itself',
    remove: 'without its line, nothing of it is on the machine',
    change: 'it is known by its pin, and only update moves that',
    odd: 'a source is one word',
  },
};
