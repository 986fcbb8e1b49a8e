import type { KindMaker } from '@niwa/kind';

/** Every kind that niwa has. Adding one is a line here. */
export async function loadKinds(): Promise<KindMaker[]> {
  const modules = await Promise.all([
    import('@niwa/probes-fs'),
    import('@niwa/probes-brew'),
    import('@niwa/probes-defaults'),
    import('@niwa/probes-tools'),
    import('@niwa/probes-system'),
    import('@niwa/probes-commands'),
  ]);
  return modules.map((module) => module.default);
}
