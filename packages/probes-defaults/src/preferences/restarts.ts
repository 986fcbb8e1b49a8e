import type { Machine, Step, Writer } from '@niwa/model';
import { type Address, addressIn } from './address.ts';
import { DOCK, FINDER, GLOBAL, nameOf } from './domain.ts';
import { spec } from './spec.ts';

/** The programs that read a domain only when they start. */
const READERS: Readonly<Record<string, readonly string[]>> = {
  [DOCK]: ['Dock'],
  [FINDER]: ['Finder'],
  'com.apple.screencapture': ['SystemUIServer'],
  'com.apple.spaces': ['SystemUIServer'],
  'com.apple.menuextra.clock': ['SystemUIServer', 'ControlCenter'],
  'com.apple.controlcenter': ['ControlCenter'],
};
const GLOBAL_FINDER_KEYS = ['AppleShowAllExtensions', 'AppleShowAllFiles'];

const INPUT_DOMAINS = /trackpad|mouse|symbolichotkeys|HIToolbox|universalaccess/i;
const GLOBAL_LOGIN_KEYS =
  /KeyRepeat|PressAndHold|Keyboard|^com\.apple\.(trackpad|mouse|keyboard|swipe)|^AppleInterfaceStyle|^AppleL(anguages|ocale)/;
const ACTIVATE_SETTINGS =
  '/System/Library/PrivateFrameworks/SystemAdministration.framework/Resources/activateSettings';
const RESTART_SECONDS = 10;

export const PROGRAM_NAME = /^[\w.][\w. -]*$/;

function readersOf({ domain, path: [key] }: Address): readonly string[] {
  if (domain === GLOBAL) return GLOBAL_FINDER_KEYS.includes(key) ? ['Finder'] : [];
  const name = nameOf(domain).toLowerCase();
  return Object.hasOwn(READERS, name) ? (READERS[name] ?? []) : [];
}

function waitsForLogin({ domain, path: [key] }: Address): boolean {
  return nameOf(domain) === GLOBAL ? GLOBAL_LOGIN_KEYS.test(key) : INPUT_DOMAINS.test(domain);
}

/** Restarts each affected program once, and says what only a new login will show. */
export async function restartReaders(
  machine: Machine,
  steps: readonly Step[],
  writer: Writer,
): Promise<string[]> {
  const changed = steps.flatMap(({ identity }) => addressIn(identity) ?? []);
  const named = steps.map(
    ({ made, before }) => spec.safeParse((made ?? before)?.spec).data?.restart ?? '',
  );
  const programs = new Set(
    [...changed.flatMap(readersOf), ...named].filter((name) => PROGRAM_NAME.test(name)),
  );
  if (machine.sandbox) {
    return programs.size > 0 ? [`A real run would restart ${[...programs].join(', ')}.`] : [];
  }

  const notes: string[] = [];
  const restarted: string[] = [];
  for (const name of programs) {
    const { code, failure } = await writer.run({
      program: 'killall',
      args: [name],
      seconds: RESTART_SECONDS,
    });
    // Status 1 means that it was not running, and it will read the new value when it starts.
    if (code === 0) restarted.push(name);
    else if (code !== 1) notes.push(`Restart ${name} yourself: ${failure}.`);
  }
  if (restarted.length > 0) notes.unshift(`Restarted ${restarted.join(', ')}.`);

  const waiting = changed.filter(waitsForLogin);
  if (waiting.length > 0) {
    // This is reported to work on some Macs and not on others, so it replaces no advice.
    const program = machine.locate(ACTIVATE_SETTINGS);
    await writer.run({ program, args: ['-u'], seconds: RESTART_SECONDS });
    const names = [...new Set(waiting.map(({ path: [key] }) => key))].join(', ');
    notes.push(`Log out and in again for these to take effect everywhere: ${names}.`);
  }
  return notes;
}
