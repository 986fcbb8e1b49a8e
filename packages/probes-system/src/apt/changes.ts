import { type Addition, NO_RIGHTS } from '@niwa/kind';
import { type Attempt, lastLines, type Tools } from '@niwa/model';
import type { Spec } from './dpkg.ts';

const SECONDS = 60 * 60;

const INSTALL = [
  'install',
  '--yes',
  // A conflict fails the step, where apt would remove the other package.
  '--no-remove',
  // Otherwise a name that it does not know is a pattern, for any number of packages.
  '--option=APT::Cmd::Pattern-Only=true',
  '--option=DPkg::Lock::Timeout=120',
  '--option=DPkg::Options::=--force-confold',
];

async function asRoot(
  { writer, signal }: Tools,
  program: string,
  ...words: string[]
): Promise<Attempt> {
  // sudo empties the environment, so the variable is set on its far side.
  const args = ['DEBIAN_FRONTEND=noninteractive', program, ...words];
  const { denied, failure, stderr } = await writer.run({
    program: '/usr/bin/env',
    args,
    seconds: SECONDS,
    asRoot: true,
    signal,
  });
  if (denied) return { status: 'blocked', problem: NO_RIGHTS };
  if (!failure) return { status: 'tried' };
  const message = failure.replace('/usr/bin/env', program);
  return { status: 'failed', problem: { message, output: lastLines(stderr) } };
}

/** The runs in which the lists of packages have been fetched. */
const refreshed = new WeakSet<Tools['writer']>();

/** apt's lists are empty on a new machine, and name files that are gone on an old one. */
export async function install(
  additions: readonly Addition<Spec>[],
  tools: Tools,
): Promise<Attempt> {
  const isRedo = additions.some(({ unfinished }) => unfinished);
  const words = [
    ...INSTALL,
    ...(isRedo ? ['--reinstall'] : []),
    '--',
    ...additions.map(({ key }) => key),
  ];
  const attempt = (): Promise<Attempt> => asRoot(tools, 'apt-get', ...words);
  let first = await attempt();
  // After a dpkg that was killed, apt refuses all work, and names this command in every language.
  if (first.status === 'failed' && first.problem.output?.includes('dpkg --configure -a')) {
    await asRoot(tools, 'dpkg', '--force-confold', '--configure', '-a');
    first = await attempt();
  }
  if (first.status !== 'failed' || tools.signal?.aborted || refreshed.has(tools.writer))
    return first;
  refreshed.add(tools.writer);
  await asRoot(tools, 'apt-get', 'update');
  return attempt();
}

/**
 * apt would remove whatever depends on these. dpkg removes only what it is given, and refuses
 * instead. It is tried dry first, as even a refusal leaves a package marked for removal.
 */
export async function remove(names: readonly string[], tools: Tools): Promise<Attempt> {
  const trial = await asRoot(tools, 'dpkg', '--no-act', '--remove', '--', ...names);
  if (trial.status === 'tried') return asRoot(tools, 'dpkg', '--remove', '--', ...names);
  if (trial.status !== 'failed') return trial;
  const problem = {
    message: 'it cannot be removed by itself',
    output: trial.problem.output,
    remedy: `To remove it with all that needs it, run \`sudo apt remove ${names.join(' ')}\`.`,
  };
  return { status: 'failed', problem, untouched: true };
}
