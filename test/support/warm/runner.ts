import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildFor } from '../scratch-machine.ts';
import { receive, send } from './messages.ts';

const FEWER_COLLECTIONS = [
  '--single-threaded-gc',
  '--min-semi-space-size=16',
  '--initial-old-space-size=256',
];

/** Node has no pipe that blocks but a named one. */
function pipeAt(file) {
  execFileSync('mkfifo', [file]);
  // Opening either end waits until the other is open.
  const both = fs.openSync(file, 'r+');
  const ends = { read: fs.openSync(file, 'r'), write: fs.openSync(file, 'w') };
  fs.closeSync(both);
  return ends;
}

/** The runner ends when its requests do, so it does not outlive this process. */
function start(user) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'niwa-runner-'));
  const [requests, replies] = ['requests', 'replies'].map((name) => pipeAt(`${folder}/${name}`));
  const [stdout, stderr] = ['out', 'err'].map((name) => fs.openSync(`${folder}/${name}`, 'a+'));
  fs.rmSync(folder, { recursive: true });
  const { binary, harness } = buildFor(user);
  const argv = [`${harness}/warm-runner.cjs`, `${path.dirname(binary)}/main.cjs`];
  const stdio = ['ignore' as const, stdout, stderr, requests.read, replies.write];
  spawn(process.execPath, [...FEWER_COLLECTIONS, ...argv], {
    ...user,
    cwd: '/',
    env: {},
    detached: true,
    stdio,
  }).unref();
  for (const theirs of [requests.read, replies.write]) fs.closeSync(theirs);
  return { requests: requests.write, replies: replies.read, stdout, stderr };
}

function drain(descriptor) {
  const bytes = Buffer.alloc(fs.fstatSync(descriptor).size);
  fs.readSync(descriptor, bytes, 0, bytes.length, 0);
  fs.ftruncateSync(descriptor);
  return bytes.toString();
}

/** One for each user. */
const runners = new Map<number | undefined, ReturnType<typeof start>>();

/** As `spawnSync` of Node with the built niwa, in a process that has niwa compiled already. */
export function runWarm(argv, { uid, gid, cwd, env, input }) {
  const runner = runners.get(uid) ?? start({ uid, gid });
  runners.set(uid, runner);
  send(runner.requests, { argv: argv.map(String), cwd, env, input, umask: process.umask() });
  const reply = receive(runner.replies);
  const [stdout, stderr] = [drain(runner.stdout), drain(runner.stderr)];
  if (!reply || reply.isLast) {
    for (const descriptor of Object.values(runner)) fs.closeSync(descriptor);
    runners.delete(uid);
  }
  if (!reply) throw new Error(`the warm runner ended in the middle of a command:\n${stderr}`);
  return { status: reply.status, signal: null, stdout, stderr };
}
