const AGENTS = '~/Library/LaunchAgents';

export default {
  identity: 'brew.service:redis',
  line: 'niwa.brew.service "redis"',
  otherLines: 'niwa.brew.formula "redis"',
  prepare: (world) => world.brew.pour('redis'),
  takeAway: (world) => world.remove(`${AGENTS}/sh.brew.redis.plist`),
  breakReading: (world) => world.link(AGENTS, AGENTS),
  cannot: {
    change: 'it is either registered or not',
    odd: 'a name with a space in it is refused',
  },
};
