import type { Importer, Invocation, Translator } from '@niwa/kind/importing';
import { defaults } from './import-defaults.ts';
import { Dock } from './import-dockutil.ts';
import { plistBuddy } from './import-plist-buddy.ts';
import { Settings } from './import-settings.ts';

/** A later write wins, so no line is made until the script has ended. */
export default function importer(): Importer {
  const settings = new Settings();
  const dock = new Dock();
  const noting =
    (note: (invocation: Invocation, settings: Settings) => void): Translator =>
    (invocation) => {
      settings.when = invocation.origin.when ?? true;
      note(invocation, settings);
      return [];
    };
  return {
    macOnly: true,
    commands: {
      defaults: noting(defaults),
      PlistBuddy: noting(plistBuddy),
      dockutil: noting((invocation) => dock.note(invocation, settings)),
    },
    findings: () => [...settings.findings(), ...dock.findings()],
  };
}
