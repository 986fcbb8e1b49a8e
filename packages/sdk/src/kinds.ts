import { isKind, type KindDefinition, type KindMaker } from '@niwa/kind';

interface Folder {
  readonly default: KindMaker;
}

/** For the kinds of the first release. A later one may have the name of somebody's own, and gives way. */
async function reserved(folder: Promise<Folder>): Promise<Folder> {
  const { default: make } = await folder;
  return {
    default: (surroundings) =>
      [make(surroundings)]
        .flat()
        .map((part) => (isKind(part) ? { ...part, reserved: true } : part)),
  };
}

/** Whether a program's own kind of this name, and its call, take the place of one of niwa's. */
export function givesWay({ reserved, name, calls = [] }: KindDefinition, to: string): boolean {
  return (
    !reserved && [name, ...calls.map((call) => call.name)].some((each) => each.split('.')[0] === to)
  );
}

/**
 * Every kind that niwa has, by its folder. Adding one is a line here, below any that it needs:
 * orphans are removed in the opposite order.
 */
export async function loadKinds(): Promise<KindMaker[]> {
  const folders = await Promise.all([
    import('@niwa/probes-system/command-line-tools'),
    import('@niwa/probes-system/rosetta'),
    import('@niwa/probes-brew/setup'),
    import('@niwa/probes-tools/git'),
    import('@niwa/probes-tools/download'),
    reserved(import('@niwa/probes-fs/entries')),
    import('@niwa/probes-fs/keys'),
    import('@niwa/probes-fs/block'),
    import('@niwa/probes-system/apt'),
    reserved(import('@niwa/probes-brew/tap')),
    reserved(import('@niwa/probes-brew/package')),
    reserved(import('@niwa/probes-brew/service')),
    reserved(import('@niwa/probes-brew/app-store')),
    reserved(import('@niwa/probes-defaults/preferences')),
    reserved(import('@niwa/probes-tools/mise')),
    reserved(import('@niwa/probes-tools/npm')),
    reserved(import('@niwa/probes-tools/release')),
    import('@niwa/probes-tools/uv'),
    import('@niwa/probes-tools/pipx'),
    import('@niwa/probes-tools/cargo'),
    import('@niwa/probes-tools/go'),
    import('@niwa/probes-tools/vscode'),
    reserved(import('@niwa/probes-tools/module')),
    reserved(import('@niwa/probes-system/service')),
    reserved(import('@niwa/probes-system/hosts')),
    reserved(import('@niwa/probes-system/hostname')),
    reserved(import('@niwa/probes-system/login-shell')),
    import('@niwa/probes-system/power'),
    import('@niwa/probes-system/timezone'),
    import('@niwa/probes-system/remote-login'),
    import('@niwa/probes-system/startup-chime'),
    import('@niwa/probes-system/firewall'),
    import('@niwa/probes-system/hidden'),
    import('@niwa/probes-system/login-item'),
    import('@niwa/probes-system/default-app'),
    import('@niwa/probes-system/keyboard'),
    import('@niwa/probes-system/touch-id'),
    import('@niwa/probes-system/gsettings'),
    reserved(import('@niwa/probes-system/checklist')),
    reserved(import('@niwa/probes-commands/run')),
    reserved(import('@niwa/probes-commands/once')),
    reserved(import('@niwa/probes-commands/resource')),
  ]);
  return folders.map((folder) => folder.default);
}
