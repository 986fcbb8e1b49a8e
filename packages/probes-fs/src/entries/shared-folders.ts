// Folders that belong to the system or to every program, so that no line of a config stands for one.
import { foldName, parentOf } from '@niwa/model';

const SHARED =
  /^(~|\/|\/etc|\/usr\/local(\/etc)?|~\/\.(config|cache|local(\/share|\/state)?)|~?\/library(\/[^/]+)?|~\/(applications|desktop|documents|downloads|movies|music|pictures|public))$/;

export function isSharedFolder(key: string): boolean {
  return SHARED.test(foldName(key));
}

/** The folders above a target, innermost first, up to the first that is shared. */
export function ownFoldersAbove(key: string): string[] {
  const folder = parentOf(key);
  return isSharedFolder(folder) ? [] : [folder, ...ownFoldersAbove(folder)];
}

/** How many names, from the end, a target has in common with its source. */
export function namesInCommon(key: string, source: string): number {
  const sourceNames = source.split('/').reverse();
  return key
    .split('/')
    .reverse()
    .findIndex((name, index) => name !== sourceNames[index]);
}
