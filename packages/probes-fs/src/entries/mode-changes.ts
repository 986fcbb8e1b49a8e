// How pull takes a mode that a line does not give. A folder's line has one `mode` for all of its files.
import type { Claim, Machine, Stat } from '@niwa/model';
import { type Answer, type Changed, modeField } from './changed.ts';
import { type ManagedFolder, managedFolders, modeFits } from './managed-folders.ts';
import { type EarlierMode, readModeBaseline } from './mode-baseline.ts';
import { standaloneFile } from './new-lines.ts';
import { inRepo, sourceFiles } from './sources.ts';
import type { Spec } from './spec.ts';

/** The files that stay with a folder's line when its `mode` changes. The last proposes that for all. */
interface Regrouping {
  readonly last: string;
  readonly staying: ReadonlyMap<string, Claim<Spec>>;
}

/** Nothing, while the line's `mode` still fits one of the folder's files. */
function regroupingOf(machine: Machine, folder: ManagedFolder): Regrouping | undefined {
  const { source, target } = folder;
  const members: { key: string; stat: Stat; digest: string }[] = [];
  for (const { suffix, digest } of sourceFiles(machine, source)) {
    const stat = machine.files.stat(machine.locate(target + suffix));
    if (stat?.type !== 'file' || modeFits(folder, stat)) return undefined;
    members.push({ key: target + suffix, stat, digest });
  }
  // The last is answered last, when those of other modes have left.
  const last = members.at(-1);
  if (!last) return undefined;
  const staying = members
    .filter(({ stat }) => stat.mode === last.stat.mode)
    .filter(({ key, stat, digest }) => machine.files.digest(machine.locate(key), stat) === digest)
    .map(({ key, stat, digest }) => [key, { spec: { mode: stat.mode }, bytes: digest }] as const);
  return { last: last.key, staying: new Map(staying) };
}

/** What one survey has found out about modes. Each folder, and the baseline, is read once. */
export class ModeChanges {
  readonly #machine: Machine;
  readonly #kind: string;
  readonly #regroupings = new Map<string, Regrouping | undefined>();
  #baseline?: ReadonlyMap<string, EarlierMode>;

  constructor(machine: Machine, kind: string) {
    this.#machine = machine;
    this.#kind = kind;
  }

  earlierMode(key: string): EarlierMode | undefined {
    this.#baseline ??= readModeBaseline(this.#machine, this.#kind);
    return this.#baseline.get(key);
  }

  /**
   * Fits an answer to a file of a folder. If it would change the `mode` of the folder's line, the
   * file gets a line of its own instead, unless no other file would be left with the old mode.
   * Nothing comes back when another file's answer covers this one.
   */
  inFolder(changed: Changed, answer: Answer): Answer | undefined {
    const { identity, key, declared } = changed;
    const { rewrite, merged } = answer;
    const [folder] = managedFolders([declared]);
    if (!folder || !rewrite || merged || !('mode' in modeField(changed))) return answer;
    const { last, staying } = this.#regrouping(folder) ?? {};
    if (key === last) {
      const declares = new Map([...(staying ?? []), ...rewrite.declares]);
      return { ...answer, rewrite: { ...rewrite, declares } };
    }
    if (staying?.has(key)) return undefined;
    const own = standaloneFile(this.#machine, changed, [inRepo(folder.source)]);
    return { rewrite: own && { ...own, replaces: [identity], near: declared.location } };
  }

  #regrouping(folder: ManagedFolder): Regrouping | undefined {
    const line = `${folder.target}\0${folder.source}`;
    if (!this.#regroupings.has(line))
      this.#regroupings.set(line, regroupingOf(this.#machine, folder));
    return this.#regroupings.get(line);
  }
}
