// A source that is only a Git LFS pointer. The config still loads, as it may be what installs git-lfs.
import type { Scope } from '@niwa/kind';
import { type Declaration, NiwaError, type Resolved } from '@niwa/model';
import type { Spec } from './spec.ts';

const isOnlyAPointer = (source: string): string =>
  `${source} is only a Git LFS pointer, and not the file`;

/** Names the first, as one fetch mends them all. */
export function warnOfPointers(scope: Scope<Spec>, specs: readonly Spec[]): void {
  const source = specs.find(({ pointer }) => pointer)?.pointer;
  if (source) scope.warn(`${isOnlyAPointer(source)}; run \`git lfs pull\` in the config repo`);
}

/** Throws for a pointer, which makes its resource unknown, so that nothing is written for it. */
export function unlessPointer(declared: Declaration<Spec>): Resolved<Spec> {
  const { pointer } = declared.spec;
  if (pointer === undefined) return { declared };
  throw new NiwaError('machine', {
    message: isOnlyAPointer(pointer),
    remedy: 'Install git-lfs, then run `git lfs install` and `git lfs pull` in the config repo.',
  });
}
