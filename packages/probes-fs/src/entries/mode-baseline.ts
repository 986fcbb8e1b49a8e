// Where a mode that no line states has come from. Pull takes it unasked only if a person gave it
// while niwa had the file. Without the baseline, every such mode needs a decision.
import { replaceFile } from '@niwa/files';
import type { Claim, Machine, Memory, Stat, Writer } from '@niwa/model';
import * as z from 'zod';
import { isExecutable, shapeOf } from './entry.ts';
import { modeToDeclare, needsModeLine } from './folder-members.ts';
import { bearsSecret, type Spec } from './spec.ts';
import { readStateRecord } from './state-record.ts';

/** `usual`: it has had the mode that a new machine would give it. `secret`: niwa made it private for a secret. */
const earlierMode = z.enum(['usual', 'secret']);
export type EarlierMode = z.infer<typeof earlierMode>;

const fileOf = ({ paths }: Machine, kind: string): string => `${paths.state}/${kind}-modes.json`;

/** Whether a file or a folder is private, or a file is executable or read-only, and a claim would not make it so. */
export function hasUnstatedMode(
  machine: Machine,
  key: string,
  claim: Claim<Spec>,
  stat: Stat,
): boolean {
  if (claim.spec.mode !== undefined) return false;
  if (stat.type === 'directory') return !!claim.spec.directory && needsModeLine(machine, key, stat);
  const isUnusual =
    modeToDeclare(stat) !== undefined || (isExecutable(stat.mode) && !claim.spec.executable);
  return isUnusual && stat.type === 'file' && claim.bytes !== undefined && !bearsSecret(claim);
}

export function readModeBaseline(machine: Machine, kind: string): Map<string, EarlierMode> {
  return new Map(
    Object.entries(readStateRecord(machine.files, fileOf(machine, kind), earlierMode)),
  );
}

function advanced(
  machine: Machine,
  key: string,
  claim: Claim<Spec>,
  earlier: EarlierMode | undefined,
): EarlierMode | undefined {
  if (bearsSecret(claim)) return 'secret';
  if (claim.spec.mode !== undefined) return undefined;
  if (earlier === 'usual') return earlier;
  try {
    const stat = machine.files.stat(machine.locate(key));
    const isThere = stat?.type === shapeOf(machine, claim).type;
    return isThere && !hasUnstatedMode(machine, key, claim, stat) ? 'usual' : earlier;
  } catch {
    // What cannot be looked at gets its baseline from a later run.
    return earlier;
  }
}

export async function keepModeBaseline(
  machine: Machine,
  kind: string,
  { acknowledged, scan }: Memory<Spec>,
  { files }: Writer,
): Promise<void> {
  const known = readModeBaseline(machine, kind);
  const entries = [...acknowledged].flatMap(([key, claim]) => {
    const now = advanced(machine, key, claim, known.get(key));
    return now && !scan?.words(key) ? [[key, now] as const] : [];
  });
  if (entries.length === known.size && entries.every(([key, now]) => known.get(key) === now))
    return;
  const text = JSON.stringify(Object.fromEntries(entries));
  await replaceFile(files, fileOf(machine, kind), text, 0o600);
}
