const NOTHING_TO_READ = 'its only state is a tick in the journal';

const cannot = {
  apply: 'only a person can take the step',
  remove: NOTHING_TO_READ,
  change: NOTHING_TO_READ,
  breakReading: NOTHING_TO_READ,
  odd: 'its text is only shown',
};

export default [
  {
    identity: 'permission:Rectangle:accessibility',
    line: 'niwa.permission { app = "Rectangle", needs = "accessibility" }',
    cannot,
  },
  { identity: 'manual:Sign in', line: 'niwa.manual { "Sign in", command = "true" }', cannot },
];
