import { complain, Exit, faults, hardwareId, requireRoot, say } from './state.ts';

const RUNNING = ['Dock', 'Finder', 'SystemUIServer', 'ControlCenter'];

export function killall(args) {
  if (args.join(' ') === '-HUP mDNSResponder') return requireRoot('killall');
  if (args.length !== 1 || args[0].startsWith('-')) throw new Exit(2, 'usage: killall procname');
  if (!RUNNING.includes(args[0])) {
    throw new Exit(1, 'No matching processes belonging to you were found');
  }
}

export function osascript(args) {
  if (args[0] !== '-e') throw new Exit(2, 'usage: osascript');
}

export const USUAL_OS = '26.1';

export function swVers(args) {
  if (!/^--?productVersion$/.test(args.join(' '))) throw new Exit(1, 'usage: sw_vers');
  say(faults().os ?? USUAL_OS);
}

export const IOREG_ARGS = '-rd1 -c IOPlatformExpertDevice';

export const registryOf = (env) =>
  `+-o Mac  <class IOPlatformExpertDevice>\n    {\n      "IOPlatformUUID" = "${hardwareId(env)}"\n    }`;

export function ioreg(args) {
  if (args.join(' ') !== IOREG_ARGS) throw new Exit(1, 'usage: ioreg');
  say(registryOf(process.env));
}

export function security([verb, ...args]) {
  const [, service, , account, flag] = args;
  if (verb !== 'find-generic-password' || service !== 'niwa')
    throw new Exit(2, 'Usage: find-generic-password');
  const { keychain = {}, keychainLocked } = faults();
  const value = new Map(Object.entries(keychain)).get(account);
  if (value === undefined) {
    throw new Exit(
      44,
      'security: SecKeychainSearchCopyNext: The specified item could not be found in the keychain.',
    );
  }
  if (flag && keychainLocked) throw new Exit(36);
  const plain = /^[ -[\]-~]*$/.test(value);
  const hex = Buffer.from(value).toString('hex');
  if (flag === '-w') say(plain ? value : hex);
  if (flag === '-g') complain(`password: ${plain ? `"${value}"` : `0x${hex.toUpperCase()}  "…"`}`);
}
