// Run as `warm-runner.cjs <niwa's bundle>`. It runs the bundle from the top for each command that it
// is sent, so all of niwa's state is new each time, and only compiled code is kept.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Readable } from 'node:stream';
import vm from 'node:vm';
import { replaceEnvironment } from '../../stand-ins/as-function.ts';
import { keepCompiledModules } from './compiled-modules.ts';
import { receive, send } from './messages.ts';
import { shortCutSpawn } from './short-cut-spawn.ts';

const [REQUESTS, REPLIES] = [3, 4];
/** A larger process takes longer to start another, so past this the runner makes way for a new one. */
const MOST_BYTES = 500 * 1024 * 1024;

const bundle = process.argv[2];
const niwa = vm.runInThisContext(fs.readFileSync(bundle, 'latin1'), { filename: bundle });

const realRequire = createRequire(bundle);
const processes = { ...childProcess, spawn: shortCutSpawn(path.join(__dirname, 'stand-ins.cjs')) };
const requireForNiwa = (name) => (name === 'node:child_process' ? processes : realRequire(name));

/** Returns what takes away the globals and listeners that are added from now on. */
function checkpoint() {
  const globals = new Set(Reflect.ownKeys(globalThis));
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
    for (const key of Reflect.ownKeys(globalThis)) {
      if (!globals.has(key)) Reflect.deleteProperty(globalThis, key);
    }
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
  replaceEnvironment(env);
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
  niwa(requireForNiwa, bundle, path.dirname(bundle));
}

keepCompiledModules();
serve();
