import childProcess from 'node:child_process';
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { callTool, only } from '../../stand-ins/as-function.ts';
import { scriptFor } from '../../stand-ins/script.ts';
import { TOOLS } from '../../stand-ins/tools.ts';

/** What a stand-in's process would have looked like to its parent. */
function ended({ code, stdout, stderr }) {
  const stdio = [null, new PassThrough().end(stdout), new PassThrough().end(stderr)];
  const [stdin, out, err] = stdio;
  const child = Object.assign(new EventEmitter(), {
    stdio,
    stdin,
    stdout: out,
    stderr: err,
    kill: () => false,
  });
  setImmediate(() => {
    child.emit('spawn');
    setImmediate(() => {
      Object.assign(child, { exitCode: code });
      for (const event of ['exit', 'close']) child.emit(event, code, null);
    });
  });
  return child;
}

/**
 * `spawn`, but a stand-in is called as a function if its script is as the machine wrote it and only
 * its output is wanted. Not sudo, which hands its own streams to another program.
 */
export const shortCutSpawn = (bundle) => (file, args, options) => {
  const tool = path.basename(file);
  const isPlain =
    Object.hasOwn(TOOLS, tool) &&
    tool !== 'sudo' &&
    String(options.stdio) === 'ignore,pipe,pipe' &&
    fs.lstatSync(file).isFile() &&
    fs.readFileSync(file, 'utf8') === `#!/bin/sh\n${scriptFor(tool, bundle, options.env)}\n`;
  if (!isPlain) return childProcess.spawn(file, args, options);

  const folder = process.cwd();
  process.chdir(options.cwd ?? folder);
  try {
    return ended(callTool(tool, args, only(options.env)));
  } catch (error) {
    // niwa would take this for a tool that cannot be started, and go on.
    fs.writeSync(2, `${error.stack}\n`);
    process.exit(1);
  } finally {
    process.chdir(folder);
  }
};
