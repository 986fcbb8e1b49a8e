import fs from 'node:fs';

const FOLDER = '~/.npm-global/lib/node_modules/left';

export default {
  identity: 'npm:left',
  line: 'niwa.npm.global "left"',
  needsUpstream: true,
  prepare(world, upstream) {
    upstream.publish('left', '1.0.0');
    fs.copyFileSync(upstream.npm, `${world.env.PATH}/npm`);
    world.env.npm_config_prefix = world.path('~/.npm-global');
    // Otherwise each reading starts mise, to ask for its node.
    fs.rmSync(`${world.env.PATH}/mise`);
  },
  see: (world) => world.has(FOLDER),
  takeAway: (world) => world.remove(FOLDER),
  breakReading: (world) => world.write(`${FOLDER}/package.json`, '{'),
  cannot: {
    change: 'a package is there or not, at any version',
    odd: "a package's name is only letters, digits and a few marks",
  },
};
