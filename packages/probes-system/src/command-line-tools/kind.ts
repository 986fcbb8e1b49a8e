import { type KindDefinition, prerequisiteKind, type Surroundings } from '@niwa/kind';
import { hasTools, installTools } from './tools.ts';

export { gitNeedsTools, installTools } from './tools.ts';

export default function commandLineTools({ machine }: Surroundings): KindDefinition {
  return prerequisiteKind({
    name: 'command_line_tools',
    doc: "Apple's Command Line Tools, which bring git and a compiler. Xcode counts too.",
    title: 'the Command Line Tools',
    platforms: ['darwin'],
    programs: ['git', 'make', 'cc', 'clang', 'python3', 'swift'],
    imports: () => import('./imports.ts'),
    isThere: () => hasTools(machine),
    install: (tools) => installTools(machine, tools),
  });
}
