import fs from 'node:fs';
import { askPassword, Exit, faults, recall, remember, statePath } from './state.ts';

/** Each call of a stand-in would pay for importing this. */
const spawnSync = (...args) => process.getBuiltinModule('node:child_process').spawnSync(...args);

/** sudo remembers a password for one terminal, and so not for a process that has left it. */
function terminal() {
  return spawnSync('ps', ['-o', 'tty=', '-p', String(process.pid)], { encoding: 'utf8' }).stdout;
}

/** Apple's sudo keeps the person's PATH. This folder of `$STAND_INS` is its first, and has an `install` of theirs. */
export const PERSONS_BIN = 'persons-bin';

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
    env: { ...process.env, SUDO_USER: 'me', PATH: `${statePath(PERSONS_BIN)}:${process.env.PATH}` },
  });
  fs.chmodSync(etc, mode);
  throw new Exit(status ?? 1);
}
