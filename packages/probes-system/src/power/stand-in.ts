import { complain, Exit, isRoot, recall, remember, say } from '../../../../test/stand-ins/state.ts';

const COMMON = { 'Sleep On Power Button': 1, hibernatefile: '/var/vm/sleepimage', disksleep: 10 };
const LAPTOP = {
  'Battery Power': { ...COMMON, displaysleep: 2, sleep: 1, lowpowermode: 0, lessbright: 1 },
  'AC Power': { ...COMMON, displaysleep: 10, sleep: 1, lowpowermode: 0, womp: 1 },
};
const FLAGS = { '-b': /^Battery/, '-c': /^AC/, '-a': /./ };

/** A test puts other `sources` in its memory, for another model. */
function pmset([flag, name, value]) {
  const { sources = structuredClone(LAPTOP) } = recall('pmset');
  if (flag === '-g' && name === 'custom') {
    for (const [heading, rows] of Object.entries(sources)) {
      say(`${heading}:`);
      for (const [key, each] of Object.entries(rows)) say(` ${key.padEnd(20)} ${each}`);
    }
    return;
  }
  if (!FLAGS[flag] || !/^\d+$/.test(value) || (name === 'lowpowermode' && value > 1)) {
    say('Usage: pmset <options>');
    throw new Exit(1);
  }
  if (!isRoot()) {
    say("'pmset' must be run as root...");
    throw new Exit(1);
  }
  for (const [heading, rows] of Object.entries(sources)) {
    const key = name === 'lowpowermode' && 'powermode' in rows ? 'powermode' : name;
    // It says nothing of a source or a setting that the Mac lacks.
    if (FLAGS[flag].test(heading) && key in rows) rows[key] = Number(value);
    if (rows.sleep > 0 && rows.displaysleep > rows.sleep)
      complain(`Warning: Idle sleep timings for "${heading}" may not behave as expected.`);
  }
  remember('pmset', () => ({ sources }));
}

export default { pmset };
