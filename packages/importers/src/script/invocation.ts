import type { Finding, Origin } from '../finding.ts';
import type { Names } from './names.ts';
import type { Settings } from './settings.ts';

/** One command of a script, with its words worked out. */
export interface Invocation {
  readonly args: readonly string[];
  readonly asRoot: boolean;
  readonly origin: Origin;
  readonly settings: Settings;
  readonly names: Names;
}

/** Says what a command comes to, or throws why it cannot be carried. What lines say together goes into `settings` or `names`. */
export type Translator = (invocation: Invocation) => readonly Omit<Finding, keyof Origin>[];
