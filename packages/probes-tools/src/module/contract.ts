export default {
  identity: 'use:github:acme/shared',
  line: 'niwa.use "github:acme/shared@main"',
  needsUpstream: true,
  async prepare(world, upstream, run) {
    upstream.module('acme/shared', { 'init.luau': '' });
    await run('update');
    // Writing the lock is an entry in the journal, which a new machine would not have.
    world.remove(world.state);
  },
  breakReading: (world) => world.remove('@self/niwa.lock'),
  cannot: {
    apply: 'a module makes nothing true by itself',
    remove: 'without its line, nothing of it is on the machine',
    change: 'it is known by its pin, and only update moves that',
    odd: 'a source is one word',
  },
};
