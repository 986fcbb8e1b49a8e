import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Prefix } from '../../packages/probes-brew/src/homebrew/stand-in-prefix.ts';
import { Preferences } from '../../packages/probes-defaults/src/preferences/stand-in-store.ts';
import { callTool, only } from '../stand-ins/as-function.ts';
import { scriptFor } from '../stand-ins/script.ts';
import { type Faults, put, readJson } from '../stand-ins/state.ts';
import { PERSONS_BIN } from '../stand-ins/sudo.ts';
import { PROGRAMS } from '../stand-ins/tools.ts';

export const CHECKOUT = path.resolve(import.meta.dirname, '../..');
export const BINARY = path.join(CHECKOUT, readJson(`${CHECKOUT}/package.json`, {}).bin.niwa);

/** The checkout may lie where only its owner can read, so another user runs the copy that `setup.ts` makes. */
export function buildFor({ uid }: { uid?: number }) {
  if (uid === undefined) return { binary: BINARY, harness: `${CHECKOUT}/test/dist` };
  const copy = `${process.env.NIWA_TEST_BUILD}/dist`;
  return { binary: `${copy}/${path.basename(BINARY)}`, harness: copy };
}

/** The only real programs that a test can reach. The real `defaults` ignores HOME. */
const HARMLESS = [
  'chmod',
  'chown',
  'cp',
  'curl',
  'dd',
  'git',
  'gzip',
  'install',
  'ln',
  'mv',
  'ps',
  'rm',
  'sleep',
  'tar',
  'touch',
  'unzip',
  'xz',
];

export function realProgram(name) {
  return process.env.PATH.split(':')
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
}

const DECOY = `echo "root ran the person's own install" >&2; exit 1`;

/** Apple's git: until the tools are in, it only asks for them, and each dialog leaves a line in ~/dialogs. */
const gitShim = () => `[ -e "$NIWA_ROOT/Library/Developer/CommandLineTools/usr/bin/git" ] ||
  xcode-select -p > /dev/null 2>&1 && exec ${realProgram('git')} "$@"
echo "git $*" >> "$HOME/dialogs"
echo 'xcode-select: note: No developer tools were found, requesting install.' >&2
exit 1`;

/** A base class, so that the folder is there before the fields that are named after it. */
class InFolder {
  folder: string;

  constructor(parent) {
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(parent, 'niwa-test-')));
  }
}

/** A whole machine in a temporary folder, with an emptied environment. */
export class ScratchMachine extends InFolder {
  home = `${this.folder}/home`;
  repo = `${this.folder}/repo`;
  state = `${this.folder}/state/niwa`;
  env: Record<string, string> = {
    HOME: this.home,
    PATH: `${this.folder}/bin`,
    TMPDIR: `${this.folder}/tmp`,
    XDG_STATE_HOME: path.dirname(this.state),
    XDG_CACHE_HOME: `${this.folder}/cache`,
    HOMEBREW_PREFIX: `${this.folder}/brew`,
    NIWA_ROOT: `${this.folder}/root`,
    USER: 'me',
    NIWA_PLATFORM: 'darwin',
    STAND_INS: `${this.folder}/stand-ins`,
    GIT_CONFIG_NOSYSTEM: '1',
    // Nothing listens there, so a test that starts no server reaches nobody.
    NIWA_GITHUB_API: 'http://127.0.0.1:9',
    NIWA_GITHUB_URL: 'http://127.0.0.1:9',
  };
  preferences = new Preferences(this.env);
  brew = new Prefix(this.env);
  etc = `${this.env.NIWA_ROOT}/etc`;
  binary = BINARY;
  /** Who niwa runs as, when that is not whoever runs the tests. */
  user: { uid?: number; gid?: number } = {};

  constructor({ platform = 'darwin', parent = os.tmpdir() } = {}) {
    super(parent);
    fs.mkdirSync(this.etc, { recursive: true });
    this.env.NIWA_PLATFORM = platform;
    for (const folder of [
      this.home,
      this.repo,
      this.env.PATH,
      this.env.TMPDIR,
      this.env.STAND_INS,
    ]) {
      fs.mkdirSync(folder, { recursive: true });
    }
    for (const name of HARMLESS) {
      const real = realProgram(name);
      if (real) fs.symlinkSync(real, `${this.env.PATH}/${name}`);
    }
    this.write(`${this.env.STAND_INS}/${PERSONS_BIN}/install`, `#!/bin/sh\n${DECOY}\n`, 0o755);
    if (platform === 'darwin') this.#standIn(`${buildFor(this.user).harness}/stand-ins.cjs`);
  }

  dispose() {
    fs.chmodSync(this.etc, 0o755);
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  #standIn(bundle) {
    for (const name of PROGRAMS)
      this.program(name, scriptFor(path.basename(name), bundle, this.env));
  }

  /** From here on niwa is not root, and may not write /etc. Root reads and writes anything. */
  dropRights() {
    fs.chmodSync(this.etc, 0o555);
    if (process.getuid() !== 0) return;
    this.user = { uid: 65534, gid: 65534 };
    const { binary, harness } = buildFor(this.user);
    this.#standIn(`${harness}/stand-ins.cjs`);
    this.binary = binary;
    spawnSync('chown', ['-hR', '65534:65534', this.folder]);
  }

  /** What a stand-in has kept, such as launchd's jobs. */
  memory(name) {
    return readJson(`${this.env.STAND_INS}/${name}`, {});
  }

  /** Runs a stand-in as a person would, through sudo, and gives what it printed. */
  byHand(tool, ...args) {
    const { code, stdout, stderr } = callTool(tool, args, only({ ...this.env, SUDO_USER: 'me' }));
    if (code !== 0) throw new Error(`${tool}: ${stdout}${stderr}`);
    return stdout;
  }

  /** On PATH, or at a whole path below the machine's root. */
  program(name, script) {
    // It may be a link to the real program, which must not be written through.
    fs.rmSync(`${this.env.PATH}/${name}`, { force: true });
    const file = name.startsWith('/') ? this.env.NIWA_ROOT + name : `${this.env.PATH}/${name}`;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  /** `~/x` is in the home folder and `@self/x` in the config repo, as in a config. */
  path(name) {
    return name.replace(/^~/, this.home).replace(/^@self/, this.repo);
  }

  write(name, content, mode?) {
    put(this.path(name), content);
    if (mode !== undefined) fs.chmodSync(this.path(name), mode);
  }

  link(name, to) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.symlinkSync(this.path(to), this.path(name));
  }

  remove(name) {
    fs.rmSync(this.path(name), { recursive: true });
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  has(name) {
    return fs.lstatSync(this.path(name), { throwIfNoEntry: false }) !== undefined;
  }

  mode(name) {
    return fs.lstatSync(this.path(name)).mode & 0o7777;
  }

  linkText(name) {
    return fs.readlinkSync(this.path(name));
  }

  /** Writes a Luau file whose line 1 gets the API, so that `lines[0]` is line 2. */
  module(file, ...lines) {
    this.write(`@self/${file}`, ['local niwa = require("@niwa")', ...lines, ''].join('\n'));
  }

  config(...lines) {
    this.module('init.luau', ...lines);
  }

  faults(faults: Faults) {
    put(`${this.env.STAND_INS}/faults.json`, JSON.stringify(faults));
    if (faults.bare) this.program('git', gitShim());
  }

  /** The stand-ins' command lines since this was last asked. */
  calls(): string[] {
    const log = `${this.env.STAND_INS}/calls.jsonl`;
    const lines = fs.existsSync(log) ? fs.readFileSync(log, 'utf8').trimEnd().split('\n') : [];
    fs.rmSync(log, { force: true });
    return lines.map((line) => JSON.parse(line).join(' '));
  }

  /** The same, less those that only look. */
  changes(): string[] {
    return this.calls().filter(
      (call) =>
        !/^(brew info|defaults (-currentHost )?export|dscl|launchctl print|mas list|mise ls|ioreg|scutil --get|security find|stat |hidutil property (--matching keyboard )?--get|pmset -g|socketfilterfw --get|nvram StartupMute$|sw_vers|xcode-select -p)/.test(
          call,
        ),
    );
  }

  argv(...args) {
    return [this.binary, '--config', this.repo, ...args];
  }

  journal() {
    return readJson(`${this.state}/journal.json`, { acknowledged: {}, applies: [] });
  }

  /** Every name, mode, byte and link below a folder. */
  snapshot(name = '~') {
    const root = this.path(name);
    const walk = (file) => {
      const stat = fs.lstatSync(file);
      const label = path.relative(root, file);
      if (stat.isSymbolicLink()) return [[label, `-> ${fs.readlinkSync(file)}`]];
      const mode = stat.mode.toString(8);
      if (!stat.isDirectory()) return [[label, `${mode} ${fs.readFileSync(file, 'latin1')}`]];
      return [[label, mode], ...fs.readdirSync(file).flatMap((child) => walk(`${file}/${child}`))];
    };
    // Every apply stamps the repo with the time.
    const entries = fs.existsSync(root) ? walk(root) : [];
    return Object.fromEntries(
      entries.filter(([label]) => name !== '@self' || !/^state(\/|$)/.test(label)),
    );
  }

  /** Changes some keys of a domain, as a person would in System Settings. */
  set(domain, values) {
    const entries = Object.entries({ ...this.preferences.read(domain), ...values });
    this.preferences.write(
      domain,
      Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
    );
  }

  useExample() {
    fs.cpSync(`${CHECKOUT}/docs/example`, this.repo, { recursive: true });
  }
}
