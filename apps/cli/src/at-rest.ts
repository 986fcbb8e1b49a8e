// A small bundle of its own, so that a watcher with nothing to do never loads the main one.
import { isAtRest, isWatcher } from '@niwa/sdk/internal/watcher-rest';

export function canLeave(config: string): boolean {
  try {
    return isWatcher() && isAtRest(config);
  } catch {
    // The check itself will meet the same fault, and report it.
    return false;
  }
}
