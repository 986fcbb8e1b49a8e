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

/** With `devices` in its memory, it prints a table, as later systems do. */
function hidutil([verb, flag, word]) {
  const { pairs, devices } = recall('hidutil');
  if (verb === 'property' && flag === '--set') {
    const given = JSON.parse(word).UserKeyMapping;
    remember('hidutil', () => ({ pairs: given, devices }));
    return say(`UserKeyMapping:${oldStyle(given)}`);
  }
  if (`${verb} ${flag} ${word}` !== 'property --get UserKeyMapping') throw new Exit(1, 'Usage:');
  if (!devices) return say(oldStyle(pairs));
  say('RegistryID  Key                   Value');
  for (const [at, each] of [pairs, ...devices, pairs].entries())
    say(`100000ad${at}   UserKeyMapping   ${oldStyle(each)}`);
}

export default { hidutil };
