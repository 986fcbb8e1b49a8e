import { spawnSync } from 'node:child_process';

export interface Contender {
  argv: string[];
  /** Runs before each timing, and is not timed. */
  before?(): void;
  status?: number;
  env?: Record<string, string>;
}

function run(usual, { argv: [program, ...args], before, status = 0, env = usual }: Contender) {
  before?.();
  const start = performance.now();
  const ended = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const milliseconds = performance.now() - start;
  if (ended.status !== status)
    throw new Error(`${program}: ${ended.error ?? ended.stdout + ended.stderr}`);
  return { milliseconds, stderr: ended.stderr };
}

/** One more run, under `time`. A Mac's reports bytes, and GNU's kilobytes. */
export function once(env, contender: Contender) {
  const [flags, unit] =
    process.platform === 'darwin' ? [['-l'], 1] : [['-f', '%M maximum resident'], 1024];
  const { milliseconds, stderr } = run(env, {
    ...contender,
    argv: ['/usr/bin/time', ...flags, ...contender.argv],
  });
  const megabytes = (Number(/(\d+) +maximum resident/.exec(stderr)[1]) * unit) / 2 ** 20;
  return { milliseconds, megabytes };
}

/** Whole processes, taking turns so that a noisy moment falls on all of them. Medians. */
export function race(env, rounds, contenders: Contender[]) {
  const times = contenders.map(() => []);
  // The first round is not counted: it fills the caches, the system's and niwa's.
  for (let round = 0; round <= rounds; round++) {
    for (const [index, each] of contenders.entries())
      times[index].push(run(env, each).milliseconds);
  }
  return contenders.map((each, index) => ({
    ...once(env, each),
    milliseconds: times[index].slice(1).sort((a, b) => a - b)[rounds >> 1],
  }));
}
