import { type Attempt, type Completion, sameValue } from '@niwa/model';
import { brewProblem } from '../homebrew/brew.ts';
import { waitForEarlierBrew } from '../homebrew/earlier-brew.ts';
import { shortName } from '../homebrew/names.ts';
import { GuardedInstall, inTheWay, lookUpCasks } from './adoption.ts';
import { askInfo } from './info.ts';
import { argsOf, type BrewJob, type WantedPackage } from './job.ts';
import { judgeInstall } from './mending.ts';
import { complaintOf, upgradesBetween, withRemark } from './remarks.ts';
import { redoLastDependency, repair } from './repair.ts';
import { openShelf } from './shelf.ts';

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
export class Installer<T extends WantedPackage> {
  readonly #attempts = new Map<T, Attempt>();
  readonly #job: BrewJob<T>;
  readonly #before: ReadonlySet<string>;

  constructor(job: BrewJob<T>) {
    this.#job = job;
    this.#before = new Set(job.shelf.versions().keys());
  }

  /** Installs what is absent, and repairs what is there but flawed. */
  async install(changes: readonly T[]): Promise<Map<T, Attempt>> {
    const { machine, shelf, type } = this.#job;
    if (changes.some(({ unfinished }) => unfinished)) await waitForEarlierBrew(machine);
    const formulae = openShelf(machine, 'formula');
    const versions = formulae.versions();
    // The dependency that one of these lacks may be among those that are about to be installed.
    const late = changes.filter(({ actual }) => actual?.flaws.includes('lacks-dependency'));
    for (const change of changes.filter((each) => !late.includes(each))) {
      const attempt = change.actual
        ? await repair(this.#job, change, change.actual)
        : await this.#clearRemains(change);
      if (attempt) this.#attempts.set(change, attempt);
    }
    const absent = changes.filter((change) => !change.actual && !this.#attempts.has(change));
    // One call has one set of options, and the order stays that of the config.
    for (let start = 0; start < absent.length; ) {
      const rest = absent.slice(start);
      const other = rest.findIndex((change) => !sameValue(argsOf(change), argsOf(rest[0])));
      const batch = other < 0 ? rest : rest.slice(0, other);
      await (type === 'cask' ? this.#casks(batch) : this.#batch(batch));
      start += batch.length;
    }
    const redone = absent.filter(
      (each) => each.unfinished && this.#attempts.get(each)?.status === 'tried',
    );
    const failure = await redoLastDependency(this.#job, redone, versions);
    if (failure) this.#attempts.set(...failure);
    for (const change of late) {
      const now = shelf.find(change.actual?.name ?? change.key);
      if (now) this.#attempts.set(change, await repair(this.#job, change, now));
    }
    this.#remark(changes, upgradesBetween(versions, formulae.versions()));
    return this.#attempts;
  }

  /** brew would call what a killed install left installed, and exit 0 without repairing it. */
  async #clearRemains({ key }: T): Promise<Attempt | undefined> {
    if (!this.#job.shelf.isHalfInstalled(key)) return undefined;
    if (this.#job.type === 'formula') {
      await this.#job.brew('uninstall', '--formula', '--force', shortName(key));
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

  /** A cask that may overwrite something is installed alone, and the others in runs between those. */
  async #casks(changes: readonly T[]): Promise<void> {
    const { machine, shelf, tools } = this.#job;
    const run: T[] = [];
    for (const [change, info] of await lookUpCasks(this.#job, changes)) {
      if ('status' in info) {
        this.#attempts.set(change, tools.signal?.aborted ? { status: 'untried' } : info);
        continue;
      }
      // brew would adopt the empty folder that its own interrupted upgrade leaves of an app.
      for (const target of info.stanzas.targets)
        if (
          machine.files.stat(target)?.type === 'directory' &&
          machine.files.list(target).length === 0
        )
          tools.writer.files.removeDirectory(target);
      const present = await inTheWay(machine, info);
      const isRenamed = info.names.some((name) => shelf.find(name));
      if (isRenamed || (present.length === 0 && !info.stanzas.hasInstaller)) {
        run.push(change);
        continue;
      }
      await this.#batch(run.splice(0));
      const guarded = new GuardedInstall(this.#job, change, info);
      this.#attempts.set(
        change,
        tools.signal?.aborted ? { status: 'untried' } : await guarded.install(present),
      );
    }
    await this.#batch(run);
  }

  /** One bad name makes brew install nothing, so what is left over goes round again without it. */
  async #batch(changes: readonly T[]): Promise<void> {
    const { brew, shelf, tools, type } = this.#job;
    if (changes.length === 0) return;
    if (tools.signal?.aborted) {
      for (const change of changes) this.#attempts.set(change, { status: 'untried' });
      return;
    }
    const keys = changes.map(({ key }) => key);
    const completion = await brew('install', `--${type}`, ...argsOf(changes[0]), ...keys);
    const wasKilled = completion.code === undefined;
    // A formula has its receipt well before its install ends, so the last one begun is in doubt.
    const cutShort =
      wasKilled && keys.findLast((key) => shelf.find(key) || shelf.isHalfInstalled(key));
    const missing: T[] = [];
    for (const change of changes) {
      const attempt = change.key === cutShort ? undefined : await this.#landed(change, completion);
      if (attempt) this.#attempts.set(change, attempt);
      else missing.push(change);
    }
    if (changes.every((change) => this.#attempts.get(change)?.status === 'tried'))
      this.#remark(changes, complaintOf(completion));

    const final = changes.length === 1 || wasKilled;
    const blamed = missing.filter(({ key }) => final || isBlamed(key, completion));
    for (const change of blamed) {
      const problem = brewProblem(`install ${change.key}`, completion);
      this.#attempts.set(change, { status: 'failed', problem });
    }
    const rest = missing.filter((change) => !blamed.includes(change));
    if (blamed.length > 0) await this.#batch(rest);
    else for (const change of rest) await this.#batch([change]);
  }

  /** Nothing, if the package is not there. */
  async #landed(change: T, completion: Completion): Promise<Attempt | undefined> {
    const { machine, shelf, type } = this.#job;
    const { key, declared } = change;
    const found = shelf.find(key);
    if (found) return judgeInstall(this.#job, change, found, completion);
    // Installing under an old name leaves no trace of that name, so the new one is remembered.
    if (completion.code !== 0) return undefined;
    const [info] = (await askInfo(machine, type, [key])).infos;
    // Until brew has migrated it, a renamed package is still stored under its old name.
    const name = info?.names.find((each) => shelf.find(each));
    if (name === undefined) return undefined;
    return {
      status: this.#before.has(name) ? 'needless' : 'tried',
      made: { spec: declared?.spec ?? {}, context: name },
      note: `Homebrew has it as ${name}`,
    };
  }
}
