import { type Importer, type Line, notCarried } from '@niwa/kind/importing';
import { SWITCHES } from './socketfilterfw.ts';

function lineFor(flag: string, word = ''): Line {
  const [name] = [...SWITCHES].find(([, { option }]) => flag === `--set${option}`) ?? [];
  if (name === undefined || !/^(on|off)$/.test(word))
    notCarried(`no line can say its option ${flag}`);
  return {
    topic: 'system',
    key: flag,
    form: { call: 'firewall', args: [], fields: { [name]: word === 'on' }, shared: true },
  };
}

export default (): Importer => ({
  macOnly: true,
  commands: {
    socketfilterfw: ({ args }) =>
      args.flatMap((flag, at) => (at % 2 === 0 ? lineFor(flag, args[at + 1]) : [])),
  },
});
