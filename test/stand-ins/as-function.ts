import { streams } from './state.ts';
import { runTool } from './tools.ts';

/** In place, as the stand-ins and Node itself hold on to `process.env`. Returns what it was. */
export function replaceEnvironment(env) {
  const was = { ...process.env };
  for (const name of Object.keys(was)) if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && value !== was[name]) process.env[name] = String(value);
  }
  return was;
}

/** Runs a stand-in within this process, which saves starting Node for it. */
export function callTool(tool, args, env) {
  const printed = { stdout: '', stderr: '' };
  for (const name of Object.keys(streams)) {
    streams[name] = (text) => {
      printed[name] += text;
    };
  }
  const was = replaceEnvironment(env);
  try {
    const code = runTool(tool, args);
    return { ...printed, code };
  } finally {
    replaceEnvironment(was);
  }
}
