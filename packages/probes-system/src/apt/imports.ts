import {
  type Importer,
  needless,
  parseOptions,
  splitFlags,
  type Translator,
} from '@niwa/kind/importing';

const apt: Translator = ({ args }) => {
  const [verb] = splitFlags(args).words;
  if (verb === 'update') return needless('niwa updates the lists when it has to');
  if (verb !== 'install') return undefined;
  const { words } = parseOptions(args, { idle: '-y --yes --assume-yes -q --quiet' });
  return words.slice(1).map((item) => ({
    topic: 'cli',
    checks: new RegExp(`^dpkg.* ${item.replace(/\W/g, '\\$&')}$`),
    form: { call: 'apt.package', args: [], item },
  }));
};

export default (): Importer => ({ commands: { apt, 'apt-get': apt } });
