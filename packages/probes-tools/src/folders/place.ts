import { FINDER_LITTER } from '@niwa/files';
import type { Surroundings } from '@niwa/kind';
import { below, foldName, type Machine, type Place, type Problem, parentOf } from '@niwa/model';

export function normalPath({ abbreviate }: Machine, key: string): string {
  return /^[~/]/.test(key) ? abbreviate(key) : key;
}

/** The place that a file would have there, but other resources may lie inside it. */
export function openPlace({ files }: Surroundings, key: string): Place {
  return { at: files.identity?.occupies?.(key, undefined).at ?? key };
}

/** Nothing is there, or only a folder with nothing in it. */
export function isVacant({ files }: Machine, path: string): boolean {
  const type = files.stat(path)?.type;
  return (
    type === undefined ||
    (type === 'directory' && files.list(path).every(({ name }) => name === FINDER_LITTER))
  );
}

/** Why niwa must not put a folder there, change it or take it away. */
export function taboo({ files, paths, locate }: Machine, key: string): Problem | undefined {
  const path = locate(key);
  const real = (each: string): string => foldName(files.realPath(each));
  const entry = foldName(`${files.realPath(parentOf(path))}${path.slice(path.lastIndexOf('/'))}`);
  const overlaps = (own: string): boolean =>
    below(real(path), real(own)) !== undefined || below(real(own), entry) !== undefined;
  const [what] =
    Object.entries({ 'config repo': paths.config, journal: paths.state }).find(([, own]) =>
      overlaps(own),
    ) ?? [];
  if (!what) return undefined;
  return {
    message: `it holds niwa's own ${what} or lies inside that, and niwa never writes there`,
    remedy: 'Choose another path, or make that change by hand.',
  };
}
