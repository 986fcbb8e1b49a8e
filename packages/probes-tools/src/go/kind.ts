import type { KindDefinition, Surroundings } from '@niwa/kind';
import { NiwaError } from '@niwa/model';
import * as z from 'zod';
import { askEach } from '../language/installer.ts';
import { languageTool } from '../language/language-tool.ts';
import { semanticVersion } from '../versions/spec.ts';
import { binFolder, fileOf, type GoTool, listPrograms } from './programs.ts';

export default function goTools({ machine }: Surroundings): KindDefinition {
  return languageTool<GoTool>(machine, {
    name: 'go.tool',
    doc: 'Programs that `go install` builds, each by its package, such as `"golang.org/x/tools/gopls"`, in the same shapes.',
    program: 'go',
    imports: () => import('./imports.ts'),
    names: z
      .string()
      .regex(
        /^[a-z\d][a-z\d-]*(\.[a-z\d-]+)+(\/(?!.*\.\.)[\w~][\w.~+-]*)*$/,
        'a package such as "golang.org/x/tools/gopls"',
      ),
    versions: semanticVersion,
    bin: () => binFolder(machine),
    list: (ask) => listPrograms(machine, ask),
    install({ name, version, installed, recipe: { flags = [] } }, run) {
      const file = fileOf(machine, name);
      // go would write over it without a word.
      if (!installed && machine.files.stat(file)) {
        throw new NiwaError('machine', {
          message: `${machine.abbreviate(file)} is another program`,
          remedy: 'Move it away, or remove it.',
        });
      }
      return run([
        'install',
        ...flags,
        '--',
        `${name}@${version?.replace(/^v?/, 'v') ?? 'latest'}`,
      ]);
    },
    async uninstall(name, _run, { writer }) {
      writer.files.remove(fileOf(machine, name));
      await writer.files.sync([binFolder(machine)]);
    },
    latest: (tools, ask) =>
      askEach(tools, /^\S+ (v\S+)/m, (_name, { module }) =>
        ask(['list', '-m', '--', `${module}@latest`]),
      ),
  });
}
