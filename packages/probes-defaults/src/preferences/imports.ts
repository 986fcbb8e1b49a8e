import type { Importer, Invocation, Translator } from '@niwa/kind/importing';
import { defaults } from './import-defaults.ts';
import { plistBuddy } from './import-plist-buddy.ts';
import { Settings } from './import-settings.ts';

/** A later write wins, so no line is made until the script has ended. */
export default function importer(): Importer {
  const settings = new Settings();
  const noting =
    (note: (invocation: Invocation, settings: Settings) => void): Translator =>
    (invocation) => {
      note(invocation, settings);
      return [];
    };
  return {
    commands: { defaults: noting(defaults), PlistBuddy: noting(plistBuddy) },
    findings: () => settings.findings(),
  };
}
