// Run as `warm-runner.cjs <niwa's bundle>`. It loads the bundle once, and calls its `main` for each
// command that it is sent. That is sound because no module of niwa's keeps anything of a machine.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Readable } from 'node:stream';
import vm from 'node:vm';
import { changeEnvironment, only } from '../../stand-ins/as-function.ts';
import { guardedFs, guardedSpawn } from './guarded-folders.ts';
import { receive, send } from './messages.ts';
import { shortCutSpawn } from './short-cut-spawn.ts';

const [REQUESTS, REPLIES] = [3, 4];
/** A larger process takes longer to start another, so past this the runner makes way for a new one. */
const MOST_BYTES = 500 * 1024 * 1024;

const bundle = process.argv[2];
const realRequire = createRequire(bundle);
const spawn = shortCutSpawn(path.join(__dirname, 'stand-ins.cjs'));
const processes = { ...childProcess, spawn: guardedSpawn(spawn) };
const replaced = { 'node:child_process': processes, 'node:fs': guardedFs };
const requireForNiwa = (name) => replaced[name] ?? realRequire(name);
const load = vm.runInThisContext(fs.readFileSync(bundle, 'latin1'), { filename: bundle });
const niwa = load(requireForNiwa, bundle, path.dirname(bundle));

/** Returns what takes away the listeners that are added from now on. */
function checkpoint() {
  const emitters = [process, process.stdout, process.stderr];
  const listening = () =>
    emitters.flatMap((emitter) =>
      emitter
        .eventNames()
        .flatMap((event) =>
          emitter.listeners(event).map((listener) => ({ emitter, event, listener })),
        ),
    );
  const listeners = new Set(listening().map(({ listener }) => listener));
  return () => {
    for (const { emitter, event, listener } of listening()) {
      if (!listeners.has(listener)) emitter.off(event, listener);
    }
  };
}

function serve() {
  const command = receive(REQUESTS);
  if (!command) return;
  const { argv, env, cwd, umask, input } = command;
  process.argv = [process.execPath, ...argv];
  changeEnvironment(only(env));
  process.chdir(cwd);
  process.umask(umask);
  const stdin = Readable.from([Buffer.from(input)], { objectMode: false });
  Object.defineProperty(process, 'stdin', { value: stdin, configurable: true });

  const tidy = checkpoint();
  // This is when a process of its own would end: nothing is left to wait for.
  process.once('beforeExit', (status) => {
    tidy();
    process.exitCode = 0;
    const isLast = process.memoryUsage.rss() > MOST_BYTES;
    send(REPLIES, { status, isLast });
    if (!isLast) setImmediate(serve);
  });
  niwa.main(argv.slice(1));
}

serve();
