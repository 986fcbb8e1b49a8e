const cannot = {
  change: 'any version will do, and one that is damaged counts as missing',
  odd: 'a name with a space in it is refused',
};

export default [
  {
    identity: 'brew.formula:rg',
    line: 'niwa.brew.formula "RG"',
    starts: {
      'a dependency': (world) => world.brew.pour('ripgrep', false),
      'a keg that is not linked'(world) {
        world.brew.pour('ripgrep');
        world.brew.unlink('ripgrep');
      },
    },
    see: (world) => [
      world.brew.receipt('ripgrep'),
      world.has(world.brew.at('var/homebrew/linked/ripgrep')),
    ],
    takeAway: (world) => world.brew.remove('formula', 'ripgrep'),
    breakReading(world) {
      world.brew.pour('ripgrep');
      world.write(world.brew.at('opt/ripgrep/INSTALL_RECEIPT.json'), '{');
    },
    cannot,
  },
  {
    identity: 'brew.cask:firefox',
    line: 'niwa.brew.cask "firefox"',
    see: (world) => world.has(world.brew.app('Firefox.app')),
    takeAway: (world) => world.brew.remove('cask', 'firefox'),
    breakReading(world) {
      world.brew.stage('firefox');
      world.write(world.brew.at('Caskroom/firefox/.metadata/INSTALL_RECEIPT.json'), '{');
    },
    cannot,
  },
];
