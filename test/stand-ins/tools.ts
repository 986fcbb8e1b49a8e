import fs from 'node:fs';
import path from 'node:path';
import kindTools from '../dist/kind-tools.ts';
import { ioreg, killall, osascript, security, swVers } from './small-tools.ts';
import { complain, Exit, faults, statePath } from './state.ts';
import { sudo } from './sudo.ts';

/** Each goes by its name on PATH, by its whole path, or by how the command lines that it takes start. */
const GIVEN = {
  sudo,
  ...kindTools,
  ioreg,
  killall,
  osascript,
  security,
  sw_vers: swVers,
};

export const PROGRAMS = Object.keys(GIVEN).filter((name) => !name.includes(' '));
export const TOOLS = Object.fromEntries(PROGRAMS.map((name) => [path.basename(name), GIVEN[name]]));

/** Runs a tool, logs the call, and gives its exit status. */
export function runTool(tool, args) {
  fs.appendFileSync(statePath('calls.jsonl'), `${JSON.stringify([tool, ...args])}\n`);
  try {
    const line = [tool, ...args].join(' ');
    const part = Object.keys(GIVEN).find((name) => name.includes(' ') && line.startsWith(name));
    if (!faults().lies?.some((start) => line.startsWith(start))) (GIVEN[part] ?? TOOLS[tool])(args);
    return 0;
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    if (error.message) complain(error.message);
    return error.code;
  }
}
