import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { askPassword, Exit, faults, recall, remember, requireRoot, say } from './state.ts';

/** sudo remembers a password for one terminal, and so not for a process that has left it. */
function terminal() {
  return spawnSync('ps', ['-o', 'tty=', '-p', String(process.pid)], { encoding: 'utf8' }).stdout;
}

/** It has no rights to give, so it unlocks the test's /etc for the length of the command. */
export function sudo(args) {
  const [program, ...rest] = args.filter((arg, index) => index > 1 || !['-n', '-v'].includes(arg));
  // Under the administrators' usual rule and then NOPASSWD, only `-v` wants a password.
  const asks = recall('sudo').nopasswd ? !program : faults().sudoAsks;
  if (asks && recall('sudo').grantedOn !== terminal()) {
    if (args[0] === '-n' || !askPassword()) throw new Exit(1, 'sudo: a password is required');
    remember('sudo', () => ({ grantedOn: terminal() }));
  }
  if (!program) return;
  const etc = `${process.env.NIWA_ROOT}/etc`;
  const { mode } = fs.statSync(etc);
  fs.chmodSync(etc, 0o755);
  const { status } = spawnSync(program, rest, {
    stdio: 'inherit',
    env: { ...process.env, SUDO_USER: 'me' },
  });
  fs.chmodSync(etc, mode);
  throw new Exit(status ?? 1);
}

export const USUAL_NAME = 'air';

export function scutil([verb, which, value]) {
  if (verb === '--set') {
    requireRoot('scutil');
    if (which === 'LocalHostName' && !/^[a-z\d-]+$/i.test(value))
      throw new Exit(1, 'SCPreferencesSetLocalHostName() failed');
    return remember('names', (names) => ({ ...names, [which]: value }));
  }
  const name = {
    ComputerName: 'My Air',
    LocalHostName: faults().name ?? USUAL_NAME,
    ...recall('names'),
  }[which];
  if (verb !== '--get' || !name) throw new Exit(1, `${which}: not set`);
  say(name);
}

export function dscl([node, verb, record, key]) {
  if ([node, verb, key].join(' ') !== '. -read UserShell') throw new Exit(64, 'dscl: usage');
  say(`UserShell: ${recall('shells')[record.replace('/Users/', '')] ?? '/bin/zsh'}`);
}

/** With no user named, it is root's shell that changes. */
export function chsh([, path, user = 'root']) {
  requireRoot('chsh');
  remember('shells', (shells) => ({ ...shells, [user]: path }));
}

export function dscacheutil(args) {
  if (args.join(' ') !== '-flushcache') throw new Exit(64, 'Usage: dscacheutil');
}

const STORE = {
  497799835: { name: 'Xcode', owned: true },
  409183694: { name: 'Keynote (Mac)' },
  1: { name: 'Paid', paid: true },
};

export function mas([verb, id]) {
  if (faults().masFails) throw new Exit(1, 'Error: Spotlight is not answering');
  const app = STORE[id];
  if (verb === 'list') {
    for (const [each, name] of Object.entries(recall('mas')))
      say(`${each.padStart(10)}  ${name.padEnd(16)}  (1.0)`);
  } else if (verb === 'uninstall') {
    remember('mas', (apps) => ({ ...apps, [id]: undefined }));
  } else if (app && !app.paid && (verb === 'get' || app.owned)) {
    remember('mas', (apps) => ({ ...apps, [id]: app.name }));
  } else {
    throw new Exit(1, 'Error: This redownload is not available for this Apple Account');
  }
}
