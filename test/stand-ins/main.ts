// Run as `stand-ins.cjs <tool> <args…>`. Each tool is as awkward as the real one, and refuses what
// the real one refuses. They keep their state in $STAND_INS, and log each call there.
import { runTool } from './tools.ts';

const [tool, ...args] = process.argv.slice(2);
process.exitCode = runTool(tool, args);
