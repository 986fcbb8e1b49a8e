import type { KindMaker } from '@niwa/kind';

/**
 * Every kind that niwa has, by its folder. Adding one is a line here, below any that it needs:
 * orphans are removed in the opposite order.
 */
export async function loadKinds(): Promise<KindMaker[]> {
  const folders = await Promise.all([
    import('@niwa/probes-fs/entries'),
    import('@niwa/probes-fs/keys'),
    import('@niwa/probes-fs/block'),
    import('@niwa/probes-brew/tap'),
    import('@niwa/probes-brew/package'),
    import('@niwa/probes-brew/service'),
    import('@niwa/probes-brew/app-store'),
    import('@niwa/probes-defaults/preferences'),
    import('@niwa/probes-tools/mise'),
    import('@niwa/probes-tools/npm'),
    import('@niwa/probes-tools/release'),
    import('@niwa/probes-tools/module'),
    import('@niwa/probes-system/service'),
    import('@niwa/probes-system/hosts'),
    import('@niwa/probes-system/hostname'),
    import('@niwa/probes-system/login-shell'),
    import('@niwa/probes-system/checklist'),
    import('@niwa/probes-commands/run'),
    import('@niwa/probes-commands/once'),
    import('@niwa/probes-commands/resource'),
  ]);
  return folders.map((folder) => folder.default);
}
