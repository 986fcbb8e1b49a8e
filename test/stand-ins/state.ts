import fs from 'node:fs';
import path from 'node:path';

export class Exit extends Error {
  code: number;

  constructor(code: number, message = '') {
    super(message);
    this.code = code;
  }
}

/** What a test has asked the stand-ins to do differently. */
export interface Faults {
  /** The machine's LocalHostName. */
  name?: string;
  /** Command lines, by how they start, that exit 0 and do nothing. */
  lies?: string[];
  /** The preference cache saves only when the test says so. */
  savesLate?: boolean;
  /** Domains that refuse to be read or written, or only written. */
  denied?: string[];
  readOnly?: string[];
  /** A package, and the signal that niwa gets while brew is in the middle of it. */
  signalAt?: [name: string, signal: string];
  /** A package that takes two seconds to install. */
  slow?: string;
  /** A package that dpkg dies in the middle of. */
  dpkgDies?: string;
  /** The versions that mise knows of each tool, oldest first. */
  mise?: Record<string, string[]>;
  /** A program that comes as `npm` with any node that is installed. */
  npm?: string;
  keychain?: Record<string, string>;
  keychainLocked?: boolean;
  /** launchd refuses every plist, or nobody is logged in at the screen. */
  launchd?: 'refuses' | 'no session';
  systemd?: 'no bus';
  /** sudo wants a password, which it then remembers. */
  sudoAsks?: boolean;
  /** It has neither Xcode nor the Command Line Tools, so that its git is Apple's shim, or cannot reach Apple for them. */
  bare?: boolean;
  offline?: boolean;
  masFails?: boolean;
  /** The formulae, casks and App Store ids that have a 2.0, and those that fail to upgrade to it. */
  outdated?: string[];
  upgradeFails?: string[];
  os?: string;
}

export const statePath = (...parts) => path.join(process.env.STAND_INS, ...parts);

export function readJson(file, otherwise) {
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : otherwise;
}

export function put(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** Each call of a stand-in would pay for importing `node:crypto`. */
export const hardwareId = ({ HOME }) =>
  process
    .getBuiltinModule('node:crypto')
    .createHash('sha256')
    .update(HOME)
    .digest('hex')
    .slice(0, 32)
    .toUpperCase();

export const faults = (): Faults => readJson(statePath('faults.json'), {});
/** A test that calls a stand-in within its own process puts others in their place. */
export const streams = {
  stdout: (text): unknown => fs.writeFileSync(1, text),
  stderr: (text): unknown => fs.writeSync(2, text),
};
export const say = (text) => streams.stdout(`${text}\n`);
export const complain = (text) => streams.stderr(`${text}\n`);
export const pause = (milliseconds) =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** A stand-in's own memory between calls. */
export function remember(name, change) {
  put(statePath(name), JSON.stringify(change(readJson(statePath(name), {}))));
}

export const recall = (name) => readJson(statePath(name), {});

export const isRoot = () => process.getuid() === 0 || !!process.env.SUDO_USER;

export function requireRoot(tool) {
  if (!isRoot()) throw new Exit(1, `${tool}: Permission denied`);
}

/** sudo asks on the terminal itself, not on standard input. */
export function askPassword() {
  try {
    const terminal = fs.openSync('/dev/tty', 'r+');
    fs.writeSync(terminal, 'Password:');
    return fs.readSync(terminal, Buffer.alloc(256)) > 0;
  } catch {
    complain('sudo: a terminal is required to read the password');
    return false;
  }
}
