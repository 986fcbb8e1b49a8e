import path from 'node:path';
import type { KindDefinition, Surroundings } from '@niwa/kind';
import { type Machine, type Problem, problemOf } from '@niwa/model';
import type { LatestVersions, Run } from '../language/installer.ts';
import { languageTool } from '../language/language-tool.ts';
import { PYTHON_PACKAGES, requirement } from '../python/environments.ts';
import { listTools, RECEIPT, toolsFolder, type UvTool } from './receipts.ts';

const PYTHON_FLAG = '--python=';

function namesLostPython({ files }: Machine, flag: string): boolean {
  return flag.startsWith(`${PYTHON_FLAG}/`) && !files.follow(flag.slice(PYTHON_FLAG.length));
}

/** uv leaves out of its list a tool that it cannot look up, so each that is left out is asked after by itself. */
async function latestVersions(
  machine: Machine,
  tools: ReadonlyMap<string, UvTool>,
  ask: Run,
): Promise<LatestVersions> {
  const rows = (await ask(['tool', 'list', '--outdated'])).matchAll(
    /^(\S+) v.*\[latest: (\S+)\]/gm,
  );
  const outdated = new Map(Array.from(rows, ([, name, version]) => [name, version]));
  const confirm = (name: string, { version, spec }: UvTool): Promise<string | Problem> => {
    const indexes = spec.recipe?.flags?.filter((flag) => !flag.startsWith(PYTHON_FLAG)) ?? [];
    const trial = ['pip', 'install', '--dry-run', '--no-deps', '--reinstall', ...indexes];
    const python = `${PYTHON_FLAG}${toolsFolder(machine)}/${name}`;
    return ask([...trial, python, '--', name]).then(() => version, problemOf);
  };
  const answers = Array.from(
    tools,
    async ([name, tool]) => [name, outdated.get(name) ?? (await confirm(name, tool))] as const,
  );
  return new Map(await Promise.all(answers));
}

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
    environment: (name) => ({ folder: `${toolsFolder(machine)}/${name}`, receipt: RECEIPT }),
    async install(order, run) {
      const {
        name,
        version,
        installed,
        afresh,
        recipe: { beside = [], flags = [] },
      } = order;
      // An install replaces the receipt. An upgrade keeps all of it, but cannot leave its specifier.
      if (installed && version && !installed.specifier && !afresh)
        return run(['tool', 'upgrade', '--', `${name}==${version}`]);
      const options = [
        ...flags.filter((flag) => !namesLostPython(machine, flag)),
        ...beside.map((each) => `--with=${each}`),
      ];
      const install = (what: string, ...more: string[]): Promise<string> =>
        run(['tool', 'install', ...options, ...more, '--', what]);
      await install(requirement(order), ...(afresh ? ['--reinstall'] : []));
      if (!version || order.pinned) return;
      // Asked for again without a version, it keeps that one and drops the specifier. A repair keeps that.
      const specifier = afresh && installed?.version === version ? installed.specifier : undefined;
      return install(requirement({ ...order, version: undefined }) + (specifier ?? ''));
    },
    uninstall: (name, run) => run(['tool', 'uninstall', '--', name]),
    latest: (tools, ask) => latestVersions(machine, tools, ask),
  });
}
