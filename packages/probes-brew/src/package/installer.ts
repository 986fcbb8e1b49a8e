import {
  type Attempt,
  type Claim,
  type Completion,
  type Effect,
  type Machine,
  problemOf,
  type Step,
  sameValue,
  type Tools,
} from '@niwa/model';
import { type Brew, brewFor, brewProblem } from '../homebrew/brew.ts';
import { fullName, shortName } from '../homebrew/names.ts';
import { ADOPTED, REPAIRED } from './effects.ts';
import { FLAWS, markUnfinished, mindedFlaw } from './flaws.ts';
import { askInfo } from './info.ts';
import type { Package, PackageType, Shelf } from './package.ts';
import {
  caveatsOf,
  complaintOf,
  postInstallFailed,
  upgradesBetween,
  withRemark,
} from './remarks.ts';
import { withCopies } from './safekeeping.ts';
import { openShelf } from './shelf.ts';
import { type Flaw, type Spec, spec } from './spec.ts';

export interface Wanted {
  readonly key: string;
  readonly declared?: Claim<Spec>;
  readonly actual?: Package;
  /** For an undo, the removal. */
  readonly step?: Step;
}

function argsOf(change: Wanted | undefined): readonly string[] {
  return spec.safeParse((change?.declared ?? change?.step?.before)?.spec).data?.args ?? [];
}

/** Durably replaces a change's recorded effect. */
type Amend<T> = (change: T, effect: Effect) => Promise<void>;

/** Whether brew's complaints single out this package. */
function isBlamed(name: string, { stderr }: Completion): boolean {
  const mentions = [name, shortName(name)].flatMap((each) => [
    `"${each}"`,
    `'${each}'`,
    `Error: ${each}:`,
  ]);
  return stderr
    .split('\n')
    .some((line) => /^(Error|Warning):/.test(line) && mentions.some((text) => line.includes(text)));
}

/** Installs one batch. The disk is read after every call of brew, and alone says what landed. */
export class Installer<T extends Wanted> {
  readonly #attempts = new Map<T, Attempt>();
  readonly #machine: Machine;
  readonly #type: PackageType;
  readonly #shelf: Shelf;
  readonly #tools: Tools;
  /** Without it nothing is adopted, as a kill could not be recovered from. */
  readonly #amend?: Amend<T>;
  readonly #brew: Brew;
  readonly #before: ReadonlySet<string>;

  constructor(machine: Machine, type: PackageType, tools: Tools, amend?: Amend<T>) {
    this.#machine = machine;
    this.#type = type;
    this.#shelf = openShelf(machine, type);
    this.#tools = tools;
    this.#amend = amend;
    this.#brew = brewFor(tools, type === 'cask');
    this.#before = new Set(this.#shelf.versions().keys());
  }

  /** Installs what is absent, and repairs what is there but flawed. */
  async install(changes: readonly T[]): Promise<Map<T, Attempt>> {
    const formulae = openShelf(this.#machine, 'formula');
    const versions = formulae.versions();
    for (const change of changes) {
      const attempt = change.actual
        ? await this.#repair(change, change.actual)
        : await this.#clearRemains(change);
      if (attempt) this.#attempts.set(change, attempt);
    }
    const absent = changes.filter((change) => !this.#attempts.has(change));
    // One call has one set of options, and the order stays that of the config.
    for (let start = 0; start < absent.length; ) {
      const rest = absent.slice(start);
      const other = rest.findIndex((change) => !sameValue(argsOf(change), argsOf(rest[0])));
      const batch = other < 0 ? rest : rest.slice(0, other);
      await this.#batch(batch);
      start += batch.length;
    }
    this.#remark(changes, upgradesBetween(versions, formulae.versions()));
    return this.#attempts;
  }

  /** brew would call what a killed install left installed, and exit 0 without repairing it. */
  async #clearRemains({ key }: T): Promise<Attempt | undefined> {
    if (!this.#shelf.isHalfInstalled(key)) return undefined;
    if (this.#type === 'formula') {
      await this.#brew('uninstall', '--formula', '--force', shortName(key));
      return undefined;
    }
    // niwa clears up after its own runs. After another, the Caskroom may hold an app's only copy.
    const problem = {
      message: 'an install of it was cut short, and brew takes it for done',
      remedy: `Run \`brew reinstall --cask ${key}\`, which replaces its app.`,
    };
    return { status: 'failed', problem, untouched: true, alone: true };
  }

  /** What concerns a whole call of brew is said once, of the first change that was attempted. */
  #remark(changes: readonly T[], remark: string | undefined): void {
    for (const change of changes) {
      const attempt = this.#attempts.get(change);
      if (!attempt || attempt.status === 'untried') continue;
      this.#attempts.set(change, withRemark(attempt, remark));
      return;
    }
  }

  /** One bad name makes brew install nothing, so what is left over goes round again without it. */
  async #batch(changes: readonly T[]): Promise<void> {
    if (changes.length === 0) return;
    if (this.#tools.signal?.aborted) {
      for (const change of changes) this.#attempts.set(change, { status: 'untried' });
      return;
    }
    const completion = await this.#brew(
      'install',
      `--${this.#type}`,
      ...argsOf(changes[0]),
      ...changes.map(({ key }) => key),
    );
    const missing: T[] = [];
    for (const change of changes) {
      const attempt = await this.#landed(change, completion);
      if (attempt) this.#attempts.set(change, attempt);
      else missing.push(change);
    }
    if (changes.every((change) => this.#attempts.get(change)?.status === 'tried'))
      this.#remark(changes, complaintOf(completion));

    const final = changes.length === 1 || completion.code === undefined;
    const blamed = missing.filter(({ key }) => final || isBlamed(key, completion));
    for (const change of blamed) this.#attempts.set(change, await this.#failed(change, completion));
    const rest = missing.filter((change) => !blamed.includes(change));
    if (blamed.length > 0) await this.#batch(rest);
    else for (const change of rest) await this.#batch([change]);
  }

  /** Nothing, if the package is not there. */
  async #landed(change: T, completion: Completion): Promise<Attempt | undefined> {
    const { key, declared } = change;
    const found = this.#shelf.find(key);
    if (found) return this.#judge(change, found, completion);
    // Installing under an old name leaves no trace of that name, so the new one is remembered.
    if (completion.code !== 0) return undefined;
    const [info] = (await askInfo(this.#machine, this.#type, [key])).infos;
    // Until brew has migrated it, a renamed package is still stored under its old name.
    const name = info?.names.find((each) => this.#shelf.find(each));
    if (name === undefined) return undefined;
    return {
      status: this.#before.has(name) ? 'needless' : 'tried',
      made: { spec: declared?.spec ?? {}, context: name },
      note: `Homebrew has it as ${name}`,
    };
  }

  /** A package that is there but flawed has failed, though most of what needs it can go ahead. */
  async #judge({ declared }: T, found: Package, completion: Completion): Promise<Attempt> {
    const { name } = found;
    // No option of `install` says how to link.
    const linking = mindedFlaw(found.flaws, declared);
    if (linking === 'linked' || linking === 'unforced') await this.#mend(linking, found);
    markUnfinished(this.#machine, this.#tools.writer, found, postInstallFailed(name, completion));
    const flaw = mindedFlaw(this.#shelf.find(name)?.flaws ?? [], declared);
    if (!flaw) return { status: 'tried', note: caveatsOf(name, completion) };
    const problem = this.#stillFlawed(flaw, found, completion);
    return withRemark(problem, caveatsOf(name, completion));
  }

  #stillFlawed(flaw: Flaw, { name }: Package, completion: Completion): Attempt {
    const { output, remedy } = brewProblem(`install ${name}`, completion);
    const remedies: Partial<Record<Flaw, string>> = {
      detached: `Run \`brew reinstall ${name}\`.`,
      unlinked: `See what \`brew link ${name}\` finds in its way, or declare it with link = false.`,
      unforced: `See what \`brew link --force ${name}\` finds in its way.`,
      unfinished: `Correct what \`brew postinstall ${name}\` reports, then run niwa again.`,
    };
    const message = `it is installed, but ${FLAWS[flaw].state}`;
    return {
      status: 'failed',
      alone: true,
      problem: { message, output, remedy: remedies[flaw] ?? remedy },
    };
  }

  async #failed(change: T, completion: Completion): Promise<Attempt> {
    const { key } = change;
    const failed = (how: Completion): Attempt => {
      return { status: 'failed', problem: brewProblem(`install ${key}`, how) };
    };
    if (this.#type !== 'cask' || !completion.stderr.includes('there is already'))
      return failed(completion);
    // brew names only the first thing in its way, and would adopt them all.
    const present = await this.#presentTargets(key);
    const inTheWay = present.find((file) => completion.stderr.includes(` at '${file}'`));
    if (!inTheWay) return failed(completion);
    if (!this.#amend)
      return { status: 'needless', note: `${inTheWay} is there already, and stays as it is` };

    await this.#amend(change, { [ADOPTED]: { kept: present } });
    return this.#guarded(present, async () => {
      const adoption = await this.#brew('install', '--cask', '--adopt', ...argsOf(change), key);
      const landed = await this.#landed(change, adoption);
      return landed
        ? withRemark(landed, `adopted ${inTheWay}`)
        : withRemark(failed(adoption), `${inTheWay} is as it was`);
    });
  }

  async #presentTargets(key: string): Promise<string[]> {
    const [info] = (await askInfo(this.#machine, 'cask', [key])).infos;
    return [...new Set(info?.targets)].filter((file) => this.#machine.files.stat(file));
  }

  /** Whatever `attempt` does to these files is taken back, unless it succeeds. */
  async #guarded(files: readonly string[], attempt: () => Promise<Attempt>): Promise<Attempt> {
    try {
      return await withCopies(this.#machine, this.#tools.writer, files, attempt);
    } catch (error) {
      return { status: 'failed', problem: problemOf(error) };
    }
  }

  async #repair(change: T, found: Package): Promise<Attempt> {
    const flaw = mindedFlaw(found.flaws, change.declared);
    if (!flaw) return { status: 'tried' };
    if (this.#tools.signal?.aborted) return { status: 'untried' };
    if (flaw === 'gutted') return this.#reinstall(change, found);

    const completion = await this.#mend(flaw, found);
    const now = this.#shelf.find(found.name) ?? found;
    return now.flaws.includes(flaw)
      ? this.#stillFlawed(flaw, now, completion)
      : this.#repair(change, now);
  }

  async #mend(flaw: Exclude<Flaw, 'gutted'>, found: Package): Promise<Completion> {
    const name = fullName(found);
    if (flaw === 'unrequested')
      return this.#brew('tab', '--installed-on-request', '--formula', name);
    if (flaw === 'unfinished') {
      const completion = await this.#brew('postinstall', name);
      markUnfinished(this.#machine, this.#tools.writer, found, !!completion.failure);
      return completion;
    }
    if (flaw === 'linked') return this.#brew('unlink', name);
    if (flaw === 'unforced') return this.#brew('link', '--force', name);
    if (!found.kegOnly) return this.#brew('link', name);
    // No command makes only the `opt` link, but unlinking leaves it.
    const completion = await this.#brew('link', '--force', name);
    await this.#brew('unlink', name);
    return completion;
  }

  /** Reinstalling starts by deleting whatever is left of the cask. */
  async #reinstall(change: T, found: Package): Promise<Attempt> {
    const name = fullName(found);
    const present = await this.#presentTargets(name);
    await this.#amend?.(change, { [REPAIRED]: { kept: present } });
    return this.#guarded(present, async () => {
      const completion = await this.#brew('reinstall', '--cask', name);
      const now = this.#shelf.find(found.name);
      return now
        ? this.#judge(change, now, completion)
        : { status: 'failed', problem: brewProblem(`reinstall ${name}`, completion) };
    });
  }
}
