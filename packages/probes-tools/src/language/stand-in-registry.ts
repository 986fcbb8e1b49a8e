import { execFileSync } from 'node:child_process';
import { Exit } from '../../../../test/stand-ins/state.ts';

export const LATEST = '2.0.0';

/** Every name but `nosuch` has a 1.0.0 and a 2.0.0. */
export function resolve(requirement) {
  const [name, version] = requirement.split(/==|@v?/);
  if (name.endsWith('nosuch') || ![undefined, 'latest', '1.0.0', LATEST].includes(version))
    throw new Exit(1, `error: could not find ${requirement}`);
  return { name, version: version === '1.0.0' ? version : LATEST, asked: version };
}

export const byHand = (world, program, ...args) =>
  execFileSync(program, args, { env: world.env, cwd: '/', encoding: 'utf8', stdio: 'pipe' });

/** The contract case of a tool whose line asks for 1.0.0, and which this command moves to the latest. */
export function caseOf(call, name, moves, rest) {
  return {
    identity: `${call}:${name}`,
    line: `niwa.${call} { name = "${name}", version = "1.0.0" }`,
    change(world) {
      byHand(world, ...moves);
      return LATEST;
    },
    cannot: { odd: "a package's name is only letters, digits and a few marks" },
    ...rest,
  };
}
