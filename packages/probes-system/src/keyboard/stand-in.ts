import { Exit, recall, remember, say } from '../../../../test/stand-ins/state.ts';

function oldStyle(pairs) {
  if (!pairs) return '(null)';
  const entries = pairs.map((pair) => {
    const fields = Object.keys(pair)
      .sort()
      .map((name) => `        ${name} = ${pair[name]};\n`);
    return `        {\n${fields.join('')}    }`;
  });
  return `(\n${entries.join(',\n')}${entries.length > 0 ? '\n' : ''})`;
}

const HEADING = 'RegistryID  Key                   Value';

/**
 * With `devices` in its memory, it prints a table, as later systems do. With `refused`, the keyboard
 * has dropped the list for want of Input Monitoring, and only the keyboard says so.
 */
function hidutil(args) {
  const [verb, flag, word] = args;
  const { pairs, devices, refused } = recall('hidutil');
  if (verb === 'property' && flag === '--set') {
    const given = JSON.parse(word).UserKeyMapping;
    remember('hidutil', () => ({ pairs: given, devices, refused }));
    return say(`UserKeyMapping:${oldStyle(given)}`);
  }
  if (args.join(' ') === 'property --matching keyboard --get UserKeyMapping')
    return say(`${HEADING}\n100000ad0   UserKeyMapping   ${oldStyle(refused ? undefined : pairs)}`);
  if (args.join(' ') !== 'property --get UserKeyMapping') throw new Exit(1, 'Usage:');
  if (!devices) return say(oldStyle(pairs));
  say(HEADING);
  for (const [at, each] of [pairs, ...devices, pairs].entries())
    say(`100000ad${at}   UserKeyMapping   ${oldStyle(each)}`);
}

export default { hidutil };
