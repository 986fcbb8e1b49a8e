import {
  type Importer,
  needless,
  parseOptions,
  splitFlags,
  type Translator,
} from '@niwa/kind/importing';

const SOURCES = /^\/etc\/apt\/sources\.list/;

export default function aptImporter(): Importer {
  let caveat: string | undefined;
  const addsSource: Translator = () => {
    caveat =
      'it is carried, but may need the source of packages that its script adds, which is not';
    return undefined;
  };
  const apt: Translator = ({ args }) => {
    const [verb] = splitFlags(args).words;
    if (verb === 'update') return needless('niwa updates the lists when it has to');
    if (verb !== 'install') return undefined;
    const { words } = parseOptions(args, { idle: '-y --yes --assume-yes -q --quiet' });
    return words.slice(1).map((item) => ({
      topic: 'cli',
      caveat,
      checks: new RegExp(`^dpkg.* ${item.replace(/\W/g, '\\$&')}$`),
      form: { call: 'apt.package', args: [], item },
    }));
  };
  return {
    commands: {
      apt,
      'apt-get': apt,
      'add-apt-repository': addsSource,
      'apt-add-repository': addsSource,
      tee: (command) =>
        command.args.some((arg) => SOURCES.test(arg)) ? addsSource(command) : undefined,
    },
  };
}
