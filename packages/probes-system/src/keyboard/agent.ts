// A mapping is lost at each restart, so an agent sets it again at login.
import { ensureFolder, readSystemFile, replaceSystemFile } from '@niwa/files';
import { type Attempt, type Machine, parentOf, type Writer } from '@niwa/model';
import { formatPlist } from '@niwa/plist';
import { Launchd } from '../service/launchd.ts';
import { pairsIn, settingArguments } from './hidutil.ts';
import type { Remap } from './keys.ts';

const LABEL = 'rs.niwa.keyboard';
export const AGENT: string = Launchd.plistOf(LABEL);

/** With nothing to set, there is no agent. */
export function plistFor(remap: Remap): string | undefined {
  if (Object.keys(remap).length === 0) return undefined;
  const ProgramArguments = ['/usr/bin/hidutil', ...settingArguments(remap)];
  return formatPlist({ Label: LABEL, ProgramArguments, RunAtLoad: true });
}

export interface Agent {
  /** What it is sure to set at the next login. */
  readonly remap: Remap;
  /** Its bytes, if it is not one that niwa would write. */
  readonly edited?: Buffer;
}

export function readAgent(machine: Machine): Agent | undefined {
  const text = readSystemFile(machine, AGENT);
  if (text === undefined) return undefined;
  const remap = Object.fromEntries(pairsIn(text.replaceAll('&quot;', '"')));
  return text === plistFor(remap) ? { remap } : { remap: {}, edited: Buffer.from(text, 'latin1') };
}

/** launchd loads it at the next login. Were it loaded now, it would race the mapping that niwa sets. */
export async function writeAgent(
  machine: Machine,
  writer: Writer,
  after: string | undefined,
): Promise<Attempt> {
  const before = readSystemFile(machine, AGENT);
  if (before === after) return { status: 'tried' };
  const stuck = await new Launchd(machine).unload(writer, LABEL);
  if (stuck) return { status: 'blocked', problem: stuck };
  const folder = parentOf(machine.locate(AGENT));
  await writer.files.sync(ensureFolder(machine.files, writer.files, folder, 0o755));
  return replaceSystemFile(machine, writer, { file: AGENT, before, after });
}
