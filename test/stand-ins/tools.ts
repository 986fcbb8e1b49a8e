import fs from 'node:fs';
import kindTools from '../dist/kind-tools.ts';
import { ioreg, killall, osascript, security, swVers } from './small-tools.ts';
import { complain, Exit, faults, statePath } from './state.ts';
import { sudo } from './sudo.ts';

export const TOOLS = {
  sudo,
  ...kindTools,
  ioreg,
  killall,
  osascript,
  security,
  sw_vers: swVers,
};

/** Runs a tool, logs the call, and gives its exit status. */
export function runTool(tool, args) {
  fs.appendFileSync(statePath('calls.jsonl'), `${JSON.stringify([tool, ...args])}\n`);
  try {
    const line = [tool, ...args].join(' ');
    if (!faults().lies?.some((start) => line.startsWith(start))) TOOLS[tool](args);
    return 0;
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    if (error.message) complain(error.message);
    return error.code;
  }
}
