// Run as `stand-ins.cjs <tool> <args…>`. Each tool is as awkward as the real one, and refuses what
// the real one refuses. They keep their state in $STAND_INS, and log each call there.
import fs from 'node:fs';
import * as adminTools from './admin-tools.ts';
import { brew } from './brew.ts';
import { defaults } from './defaults.ts';
import { launchctl } from './launchctl.ts';
import { mise } from './mise.ts';
import { ioreg, killall, osascript, security, swVers } from './small-tools.ts';
import { Exit, faults, statePath } from './state.ts';

const TOOLS = {
  ...adminTools,
  brew,
  defaults,
  ioreg,
  killall,
  launchctl,
  mise,
  osascript,
  security,
  sw_vers: swVers,
};
const [tool, ...args] = process.argv.slice(2);
fs.appendFileSync(statePath('calls.jsonl'), `${JSON.stringify([tool, ...args])}\n`);

try {
  const line = [tool, ...args].join(' ');
  if (faults().lies?.some((start) => line.startsWith(start))) throw new Exit(0);
  TOOLS[tool](args);
} catch (error) {
  if (!(error instanceof Exit)) throw error;
  if (error.message) fs.writeSync(2, `${error.message}\n`);
  process.exitCode = error.code;
}
