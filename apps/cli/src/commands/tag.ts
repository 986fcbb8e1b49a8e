import { tag } from '@niwa/sdk/internal/verbs/tag';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface TagFlags extends GlobalFlags {
  readonly name?: string;
  readonly remove?: boolean;
}

export async function run(flags: TagFlags, terminal: Terminal): Promise<ExitCode> {
  const tags = await tag(await open(flags, terminal), flags.name, flags.remove);
  if (flags.json) terminal.json({ tags });
  else terminal.print(tags.length > 0 ? tags : ['This machine has no tags.']);
  return EXIT.ok;
}
