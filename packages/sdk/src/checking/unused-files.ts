import { isLitter } from '@niwa/files';
import { foldersAbove, type Machine, type Resource } from '@niwa/model';
import type { Trial } from './trial.ts';

/** What lies in `files/` that no declaration draws on. A wholly unused folder is named once. */
export function unusedFiles({ files, paths }: Machine, resources: readonly Resource[]): string[] {
  const sources = new Set(
    resources.flatMap(({ declarations }) => declarations.flatMap((d) => d.source ?? [])),
  );
  const partlyUsed = new Set([...sources].flatMap(foldersAbove));
  const unusedIn = (folder: string): string[] =>
    files.list(`${paths.config}/${folder}`).flatMap(({ name }) => {
      const path = `${folder}/${name}`;
      if (isLitter(name) || name === '.gitkeep' || sources.has(path)) return [];
      return partlyUsed.has(path) ? unusedIn(path) : [path];
    });
  return sources.has('files') ? [] : unusedIn('files');
}

/** The files under `modules/` that no trial has required. */
export function unusedModules(trials: readonly Trial[]): string[] {
  return trials
    .map(({ app }) => app.script.unusedModules())
    .reduce((left, unused) => {
      const still = new Set(unused);
      return left.filter((file) => still.has(file));
    });
}
