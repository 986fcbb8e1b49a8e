import type { Importer, Line } from '@niwa/kind/importing';

const LINE: Line = {
  topic: 'base',
  early: true,
  brings: ['/Library/Developer/CommandLineTools', 'git', 'gcc', 'clang', 'make'],
  checks: /xcode-select (-p|--?print-path)|CLTools/,
  form: { call: 'command_line_tools', args: [] },
};

export default (): Importer => ({
  macOnly: true,
  commands: { 'xcode-select': ({ args }) => (args.join(' ') === '--install' ? [LINE] : undefined) },
});
