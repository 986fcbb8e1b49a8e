export default {
  identity: 'mas:409183694',
  line: 'niwa.mas.app { Keynote = 409183694 }',
  takeAway: (world) => world.remove(`${world.env.STAND_INS}/mas`),
  breakReading: (world) => world.faults({ masFails: true }),
  cannot: {
    change: 'any version will do',
    odd: 'only its id, which is a number, reaches the machine',
  },
};
