import type { Kit, Machine } from '@niwa/model';
import { fileCalls } from './calls.ts';
import { entryProvider } from './provider.ts';
import { KINDS } from './survey.ts';

/** Files, links and directories. */
export function fileKit(machine: Machine): Kit {
  return {
    providers: KINDS.map((kind) => entryProvider(machine, kind)),
    calls: fileCalls(machine),
  };
}
