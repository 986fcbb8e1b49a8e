export default {
  identity: 'power:battery:displaysleep',
  line: 'niwa.power { battery = { displaysleep = 5, sleep = 1 } }',
  change(world) {
    world.byHand('pmset', '-b', 'displaysleep', '77');
    return '77';
  },
  breakReading: (world) => world.program('pmset', 'echo "Mains:"'),
  cannot: { remove: 'a setting always has a value', odd: 'its value is a number' },
};
