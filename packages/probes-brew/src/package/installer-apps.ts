import path from 'node:path';
import type { Machine } from '@niwa/model';
import { appNamedLike } from '../homebrew/apps.ts';
import type { CaskStanzas } from './stanzas.ts';

const PKGUTIL_SECONDS = 120;
/** The start of a path that names an app, or lies inside one. */
const APP = /^~?\/Applications\/.*?\.app(?=\/|$)/;

/** The folders that macOS has recorded for the installer packages whose ids match a regex. */
async function recordedFolders(machine: Machine, ids: string): Promise<string[]> {
  // pkgutil exits 1 when no id matches, so only what it prints counts.
  const pkgutil = async (...args: string[]): Promise<string> =>
    (await machine.query({ program: 'pkgutil', args, seconds: PKGUTIL_SECONDS })).stdout;
  const lines = (text: string): string[] => text.split('\n').filter(Boolean);
  const folders: string[][] = [];
  for (const id of lines(await pkgutil(`--pkgs=${ids}`))) {
    const [, location = ''] = /^location: (.*)$/m.exec(await pkgutil('--pkg-info', id)) ?? [];
    const listed = lines(await pkgutil('--only-dirs', '--files', id));
    folders.push(listed.map((folder) => path.join('/', location, folder)));
  }
  return folders.flat();
}

/**
 * The apps that are there, and that a cask's installer may overwrite or its uninstaller delete. No stanza
 * lists them, so they are those that an earlier run of that installer wrote, those that the cask
 * deletes by name, and the one that is called like any of `names`.
 */
export async function installerApps(
  machine: Machine,
  { packageIds, deletes }: CaskStanzas,
  names: readonly string[],
): Promise<string[]> {
  const paths = [
    (await Promise.all(packageIds.map((ids) => recordedFolders(machine, ids)))).flat(),
    deletes,
    appNamedLike(machine, names) ?? [],
  ].flat();
  const apps = new Set(paths.flatMap((each) => APP.exec(each)?.[0] ?? []));
  return [...apps]
    .map((app) => machine.locate(app))
    .filter((app) => machine.files.stat(app)?.type === 'directory');
}
