import { Exit, isRoot, recall, remember, say } from '../../../../test/stand-ins/state.ts';

function nvram([word]) {
  const [name, value] = word.split('=');
  const refuse = (doing, why) =>
    new Exit(1, `nvram: Error ${doing} variable - '${name}': (iokit/common) ${why}`);
  if (value === undefined) {
    if (!recall('nvram')[name]) throw refuse('getting', 'data was not found');
    return say(`${name}\t${recall('nvram')[name]}`);
  }
  if (!isRoot()) throw refuse('setting', 'not permitted');
  remember('nvram', (all) => ({ ...all, [name]: value }));
}

export default { nvram };
