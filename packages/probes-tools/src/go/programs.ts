// go keeps no list of what it has installed, but writes into each program what it was built from.
import { readText } from '@niwa/files';
import type { Machine } from '@niwa/model';
import type { Run, Tool } from '../language/installer.ts';

export interface GoTool extends Tool {
  readonly module: string;
}

/** A variable, or else what `go env -w` has stored. Asking go would be a second process. */
function setting({ variable, files, platform, paths }: Machine, name: string): string | undefined {
  const folder =
    platform === 'darwin'
      ? `${paths.home}/Library/Application Support`
      : (variable('XDG_CONFIG_HOME') ?? `${paths.home}/.config`);
  const file = variable('GOENV') ?? `${folder}/go/env`;
  const stored = file === 'off' ? undefined : readText(files, file);
  return variable(name) ?? new RegExp(`^${name}=(.+)`, 'm').exec(stored ?? '')?.[1];
}

export function binFolder(machine: Machine): string {
  const [first] = (setting(machine, 'GOPATH') ?? `${machine.paths.home}/go`).split(':');
  return (setting(machine, 'GOBIN') ?? `${first}/bin`).replace(/\/+$/, '');
}

/** A program is named after the last part of its package that is not a major version. */
export function fileOf(machine: Machine, name: string): string {
  return `${binFolder(machine)}/${name
    .replace(/\/v([2-9]|[1-9]\d+)$/, '')
    .split('/')
    .at(-1)}`;
}

export async function listPrograms(machine: Machine, ask: Run): Promise<Map<string, GoTool>> {
  const [folder, tools] = [binFolder(machine), new Map<string, GoTool>()];
  if (machine.files.list(folder).length === 0) return tools;
  // The slash has it enter a folder that is a link. It must not fetch another toolchain just to read.
  const printed = await ask(['version', '-m', `${folder}/`], { GOTOOLCHAIN: 'local' });
  for (const record of printed.split(/^(?=[^\t])/m)) {
    const field = (label: string): string[] =>
      new RegExp(`^\t${label}\t(.*)`, 'm').exec(record)?.[1]?.split('\t') ?? [];
    const [[name], [module = '', version = '', checksum]] = [field('path'), field('mod')];
    const file = name && fileOf(machine, name);
    // A copy under another name is not the tool.
    if (!name || !file || !record.startsWith(`${file}: `)) continue;
    const isDownloaded = !!checksum && machine.files.stat(file)?.type === 'file';
    tools.set(name, {
      spec: { recipe: { flags: record.match(/(?<=^\tbuild\t)-tags=\S+$/m)?.slice() ?? [] } },
      module,
      version,
      foreign: isDownloaded ? undefined : 'a link, or built from a folder',
    });
  }
  return tools;
}
