const FILE = '~/.ssh/config';
const block = (body) => `# >>> niwa: mine >>>\n${body}# <<< niwa: mine <<<\n`;

export default {
  identity: `block:${FILE}:mine`,
  line: `niwa.block("${FILE}", { name = "mine", content = "text" })`,
  starts: {
    'other lines': (world) => world.write(FILE, 'one\r\ntwo', 0o600),
    'another body': (world) => world.write(FILE, `one\n${block('old\n')}two\n`),
  },
  see: (world) => world.snapshot(),
  change(world) {
    world.write(FILE, block('by hand\n'));
    return 'by hand';
  },
  takeAway: (world) => world.write(FILE, 'one\n'),
  breakReading: (world) => world.write(FILE, '# >>> niwa: mine >>>\n'),
  odd: {
    line: (text) => `niwa.block("${FILE}", { name = "mine", content = ${text} })`,
    read: (world) => world.read(FILE),
  },
};
