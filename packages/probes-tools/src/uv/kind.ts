import path from 'node:path';
import type { KindDefinition, Surroundings } from '@niwa/kind';
import { languageTool } from '../language/language-tool.ts';
import { PYTHON_PACKAGES, requirement } from '../python/environments.ts';
import { listTools, type UvTool } from './receipts.ts';

export default function uvTools({ machine }: Surroundings): KindDefinition {
  const { variable, paths } = machine;
  return languageTool<UvTool>(machine, {
    ...PYTHON_PACKAGES,
    name: 'uv.tool',
    doc: 'Python tools, as `uv tool install` installs them. A name, a list, or `{ name, version?, optional? }`.',
    program: 'uv',
    imports: () => import('./imports.ts'),
    bin: () =>
      variable('UV_TOOL_BIN_DIR') ?? variable('XDG_BIN_HOME') ?? path.resolve(paths.data, '../bin'),
    list: () => listTools(machine),
    async install(order, run) {
      const {
        name,
        version,
        installed,
        recipe: { beside = [], flags = [] },
      } = order;
      // An install replaces the receipt. An upgrade keeps all of it, but cannot leave its specifier.
      if (installed && version && !installed.specifier)
        return run(['tool', 'upgrade', '--', `${name}==${version}`]);
      const others = beside.map((each) => `--with=${each}`);
      const install = (what: string): Promise<string> =>
        run(['tool', 'install', ...flags, ...others, '--', what]);
      await install(requirement(order));
      // Asked for again without a version, it keeps that one and drops the specifier.
      return version && !order.pinned && install(requirement({ ...order, version: undefined }));
    },
    uninstall: (name, run) => run(['tool', 'uninstall', '--', name]),
    async latest(_tools, ask) {
      const rows = (await ask(['tool', 'list', '--outdated'])).matchAll(
        /^(\S+) v.*\[latest: (\S+)\]/gm,
      );
      return new Map(Array.from(rows, ([, name = '', version = '']) => [name, version]));
    },
  });
}
