const CONFIG = '~/.config/mise/config.toml';
const INSTALLS = '~/.local/share/mise/installs/node';

function useEarlier(world) {
  world.write(`${INSTALLS}/20.1.0/bin/node`, '', 0o755);
  world.write(CONFIG, '[tools]\nnode = "20" # by hand\n');
  return 'by hand';
}

export default {
  identity: 'mise:node',
  line: 'niwa.mise.tool { node = "22" }',
  starts: { 'another version': useEarlier },
  see: (world) => [world.has(CONFIG) && world.read(CONFIG), world.has(`${INSTALLS}/22.11.0`)],
  change: useEarlier,
  takeAway: (world) => world.remove(CONFIG),
  breakReading: (world) => world.program('mise', 'exit 1'),
  cannot: { odd: 'a tool and its version are each one word' },
};
