import fc from 'fast-check';
import { editedList } from './edits.ts';
import { ask, sshSettings } from './judges.ts';

const CONFIG = '~/.ssh/config';
const KEY = '~/.ssh/id_ed25519';
const HOSTS = ['build', 'db.corp', 'web.corp', 'other'];

/** The patterns overlap, and ssh takes the first value that it meets. */
const PATTERNS = { all: '*', corp: '*.corp', db: 'db.*', build: 'build web.corp', short: '?????' };

const host = fc.record({
  name: fc.constantFrom(...Object.keys(PATTERNS)),
  extra: fc.constantFrom('Port 22', 'Port 2222', 'Port 8022', 'ForwardAgent yes'),
});

const textOf = ({ name, extra }) => `Host ${PATTERNS[name]}\n  User ${name}\n  ${extra}\n`;
const writeWhole = (world, hosts) => world.write(CONFIG, hosts.map(textOf).join(''));
const isIn = (hosts, { name }) => hosts.some((each) => each.name === name);

function declareBlocks(owner, hosts, at) {
  const line = (each) =>
    `niwa.block("${CONFIG}", { name = "${each.name}", content = ${JSON.stringify(textOf(each))}, at = "${at}" })`;
  owner.writeModule('ssh', ...hosts.map(line));
  owner.run('apply', '--yes', '--dirty');
}

/** How the hosts of `before` get into the config, and how the person then arrives at `after`. */
const WAYS = {
  'a whole file': {
    beforeInit: ({ world }, { before }) => writeWhole(world, before),
    change: ({ world }, { after }) => writeWhole(world, after),
  },

  'blocks that are edited in the file': {
    takeIn: (owner, { before }, at) => declareBlocks(owner, before, at),
    change({ world }, { before, after }) {
      const marked = (each) =>
        `# >>> niwa: ${each.name} >>>\n${textOf(each)}# <<< niwa: ${each.name} <<<\n`;
      const kept = after.filter((each) => isIn(before, each));
      world.write(CONFIG, kept.map(marked).join(''));
    },
  },

  'blocks that are edited in the config': {
    takeIn: (owner, { before }, at) => declareBlocks(owner, before, at),
    change(owner, { before, after }, at) {
      declareBlocks(owner, [...after, ...before.filter((each) => !isIn(after, each))], at);
    },
  },

  'a template': {
    takeIn(owner, { before: [first, ...rest] }) {
      const template = `${textOf(first)}{{#work}}\n${rest.map(textOf).join('')}{{/work}}\n`;
      owner.world.write('@self/files/ssh-template', `${template}Host other\n  User {{ user }}\n`);
      owner.writeModule(
        'ssh',
        `niwa.file("${CONFIG}", { template = "@self/files/ssh-template", values = { work = true, user = "ann" } })`,
      );
      owner.run('apply', '--yes', '--dirty');
    },
    // An edit across the edge of a section is refused, so these stay on one side of it.
    change({ world }, { before, after }) {
      const added = after.filter((each) => !isIn(before, each)).map(textOf);
      const edited = before.map((each) => after.find(({ name }) => name === each.name) ?? each);
      const hosts = edited.map(textOf).toSpliced(1, 0, ...added);
      world.write(CONFIG, `${hosts.join('')}Host other\n  User ann\n`);
    },
  },
};

const step =
  (name) =>
  (owner, { way, hosts, at }) =>
    WAYS[way][name]?.(owner, hosts, at);

export const sshConfig = {
  arbitrary: fc.record({
    way: fc.constantFrom(...Object.keys(WAYS)),
    hosts: editedList(host, ({ name }) => name, { maxLength: 4 }),
    at: fc.constantFrom('start', 'end'),
  }),
  beforeInit: step('beforeInit'),
  takeIn: step('takeIn'),
  change: step('change'),
  read: (world) =>
    Object.fromEntries(HOSTS.map((name) => [`ssh ${name}`, sshSettings(world, name)])),
};

/** Seals the private half of a new key pair, and keeps no other copy. */
function sealNewKey(owner) {
  const { world } = owner;
  const made = `${world.env.TMPDIR}/key`;
  ask(world, 'ssh-keygen', '-q', '-t', 'ed25519', '-N', '', '-f', made);
  owner.type(world.read(made), 'add', 'secret', 'ssh-key');
  for (const file of [made, `${made}.pub`]) world.remove(file);
}

export const sealedKey = {
  takeIn(owner) {
    sealNewKey(owner);
    owner.writeModule(
      'key',
      `niwa.file("${KEY}", { content = niwa.render("{key}", { key = niwa.secret("ssh-key") }) })`,
    );
    owner.run('seal-key', 'backup');
    owner.run('apply', '--yes', '--dirty');
  },

  change(owner) {
    sealNewKey(owner);
    owner.run('apply', '--yes', '--dirty');
  },

  read: (world) => ({ 'the public key': ask(world, 'ssh-keygen', '-y', '-f', world.path(KEY)) }),
};
