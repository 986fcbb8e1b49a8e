import { streams } from './state.ts';
import { runTool } from './tools.ts';

/** In place, as the stand-ins and Node itself hold on to `process.env`. Returns what changes it back. */
export function changeEnvironment(changes) {
  const was = {};
  for (const [name, value] of Object.entries(changes)) {
    was[name] = process.env[name];
    if (value === undefined) delete process.env[name];
    else if (value !== was[name]) process.env[name] = String(value);
  }
  return was;
}

/** The changes that leave this process with these variables and no others. */
export const only = (env) => ({
  ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])),
  ...env,
});

/** Runs a stand-in within this process, which saves starting Node for it. */
export function callTool(tool, args, changes) {
  const printed = { stdout: '', stderr: '' };
  for (const name of Object.keys(streams)) {
    streams[name] = (text) => {
      printed[name] += text;
    };
  }
  const was = changeEnvironment(changes);
  try {
    const code = runTool(tool, args);
    return { ...printed, code };
  } finally {
    changeEnvironment(was);
  }
}
