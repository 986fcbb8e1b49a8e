import { nestsTooDeeply, unreadable } from '@niwa/kind/importing';
import { LIMITS, thousands } from '@niwa/model';

/** Counts a tree's entries as they are visited, and refuses one that is past the limits. */
export function limiter(root: string): (depth: number) => void {
  let count = 0;
  return (depth) => {
    if (depth > LIMITS.nesting) throw nestsTooDeeply({ file: root });
    if (++count <= LIMITS.resources) return;
    const message = `it holds more than ${thousands(LIMITS.resources)} files, which is the limit`;
    throw unreadable({ file: root }, message, 'Name the folder that holds your dotfiles alone.');
  };
}
