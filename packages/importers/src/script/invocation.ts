import type { Finding, Origin } from '../finding.ts';
import type { Settings } from './settings.ts';

/** One command of a script, with its words worked out. */
export interface Invocation {
  readonly args: readonly string[];
  readonly asRoot: boolean;
  readonly origin: Origin;
  readonly settings: Settings;
}

/** Says what a command comes to, or throws why it cannot be carried. Preferences go into `settings`. */
export type Translator = (invocation: Invocation) => readonly Omit<Finding, keyof Origin>[];
