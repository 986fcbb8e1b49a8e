// The installs of a cask that meet something which is there already, and may be a person's own.
import { type Attempt, type Completion, type Effect, type Machine, problemOf } from '@niwa/model';
import { isFromAppStore } from '../homebrew/apps.ts';
import { brewProblem } from '../homebrew/brew.ts';
import { fullName, shortName } from '../homebrew/names.ts';
import { isWholeCask, keepCopies, settleCopies } from './cask-guard.ts';
import { ADOPTED, copiesOf, INSTALLED, REPAIRED, REPLACED, withFields } from './effects.ts';
import { askInfo, type Info } from './info.ts';
import { installerApps } from './installer-apps.ts';
import { argsOf, type BrewJob, type WantedPackage } from './job.ts';
import { judgeInstall } from './mending.ts';
import type { Package } from './package.ts';
import { withRemark } from './remarks.ts';

/** brew's words when it will not adopt an app, and before them the two versions, if it has compared those. */
const DIFFERENT = /the existing .* is different from the one being installed/;
const VERSIONS = /The bundle (?:short )?version of .* is (\S+) but is (\S+) for (.*)!$/m;

/** What an install of a cask would overwrite. */
export async function inTheWay(
  machine: Machine,
  { stanzas, names, titles }: Info,
): Promise<string[]> {
  const targets = stanzas.targets.filter((file) => machine.files.stat(file));
  const apps = stanzas.hasInstaller
    ? await installerApps(machine, stanzas, [...names, ...titles])
    : [];
  return [...new Set([...targets, ...apps])];
}

function refusal(message: string, remedy: string): Attempt {
  return { status: 'failed', problem: { message, remedy }, untouched: true, alone: true };
}

/** Installs, or reinstalls, one cask with a copy in the archive of all that is in its way. */
export class GuardedInstall<T extends WantedPackage> {
  readonly #job: BrewJob<T>;
  readonly #change: T;
  readonly #info: Info;
  /** What the step has recorded so far. */
  #effect: Effect = INSTALLED;

  constructor(job: BrewJob<T>, change: T, info: Info) {
    this.#job = job;
    this.#change = change;
    this.#info = info;
  }

  async install(present: readonly string[]): Promise<Attempt> {
    const [first] = present;
    // An undo could not record that the app was there, and the next one would delete it.
    if (first && !this.#job.amend)
      return { status: 'needless', note: `${first} is there already, and stays as it is` };
    return this.#guarded(first ? ADOPTED : INSTALLED, present, () =>
      this.#info.stanzas.hasInstaller ? this.#runInstaller(first) : this.#adopt(first),
    );
  }

  /** Reinstalling starts by deleting whatever is left of the cask. */
  async reinstall(found: Package): Promise<Attempt> {
    const { machine, brew } = this.#job;
    const present = new Set([...found.bundles, ...(await inTheWay(machine, this.#info))]);
    return this.#guarded(REPAIRED, [...present], async () => {
      const completion = await brew(
        'reinstall',
        '--cask',
        ...argsOf(this.#change),
        fullName(found),
      );
      // What was there is still there if the download has failed.
      return completion.failure
        ? { status: 'failed', problem: brewProblem(`reinstall ${found.name}`, completion) }
        : this.#judge(completion);
    });
  }

  /** The name that it is stored under, which is not that of the line if it has been renamed. */
  get #name(): string {
    return this.#info.names.find((name) => this.#job.shelf.find(name)) ?? this.#change.key;
  }

  async #guarded(
    effect: Effect,
    files: readonly string[],
    act: () => Promise<Attempt>,
  ): Promise<Attempt> {
    const { machine, tools, shelf } = this.#job;
    const bought = files.find(
      (file) => machine.files.stat(file)?.type === 'directory' && isFromAppStore(machine, file),
    );
    if (bought) {
      return refusal(
        `${bought} is from the App Store, and stays as it is`,
        "Declare it with niwa.mas.app instead, or move it to the Trash to have Homebrew's.",
      );
    }
    try {
      this.#effect =
        files.length > 0 ? await keepCopies(this.#job, this.#change, effect, files) : effect;
      const attempt = await act();
      await settleCopies(machine, tools.writer, this.#effect, isWholeCask(shelf, this.#name));
      return attempt;
    } catch (error) {
      return { status: 'failed', problem: problemOf(error) };
    }
  }

  /** Gives the step another effect, with the same copies. */
  async #record(name: string): Promise<void> {
    this.#effect = withFields(name, { copies: copiesOf(this.#effect) });
    await this.#job.amend?.(this.#change, this.#effect);
  }

  #brewInstall(...options: string[]): Promise<Completion> {
    const change = this.#change;
    return this.#job.brew('install', '--cask', ...options, ...argsOf(change), change.key);
  }

  async #judge(completion: Completion): Promise<Attempt> {
    const { key, declared } = this.#change;
    const found = this.#job.shelf.find(this.#name);
    if (!found) return { status: 'failed', problem: brewProblem(`install ${key}`, completion) };
    const attempt = await judgeInstall(this.#job, this.#change, found, completion);
    if (attempt.status !== 'tried' || this.#job.shelf.find(shortName(key))) return attempt;
    return { ...attempt, made: { spec: declared?.spec ?? {}, context: found.name } };
  }

  async #adopt(app: string | undefined): Promise<Attempt> {
    const { version, appVersion, updatesItself } = this.#info;
    const adoption = await this.#brewInstall('--adopt');
    if (DIFFERENT.test(adoption.stderr)) return this.#replace(app, adoption);
    const attempt = await this.#judge(adoption);
    if (!this.#job.shelf.find(this.#name)) return withRemark(attempt, `${app} is as it was`);
    // brew does not compare an app that updates itself, and records its own version for it.
    const differs = updatesItself && appVersion !== undefined && !version?.startsWith(appVersion);
    return withRemark(
      attempt,
      `adopted ${app}${differs ? `, which is itself at ${appVersion}` : ''}`,
    );
  }

  async #replace(app: string | undefined, { stderr }: Completion): Promise<Attempt> {
    const [, offered = '', own = '', compared] = VERSIONS.exec(stderr) ?? [];
    // An older app may not be able to read what a newer one has saved.
    if (own.localeCompare(offered, 'en', { numeric: true }) > 0) {
      return refusal(
        `${compared} is at ${own}, which is newer than Homebrew's ${offered}, and stays as it is`,
        'Run niwa again when Homebrew has caught up, or move it to the Trash to have that version.',
      );
    }
    await this.#record(REPLACED);
    const attempt = await this.#judge(await this.#brewInstall('--force'));
    const isThere = this.#job.shelf.find(this.#name);
    return withRemark(
      attempt,
      isThere ? `replaced ${app}, which is archived` : `${app} is as it was`,
    );
  }

  /** An installer package takes an app over without a word. */
  async #runInstaller(app: string | undefined): Promise<Attempt> {
    const { machine } = this.#job;
    const folder = machine.locate('/Applications');
    const before = machine.files.list(folder).map(({ name }) => `${folder}/${name}`);
    const attempt = await this.#judge(await this.#brewInstall(...(app ? ['--adopt'] : [])));
    // Only now does macOS have a record of all that it writes.
    const taken =
      app ?? (await inTheWay(machine, this.#info)).find((each) => before.includes(each));
    if (!taken || !this.#job.shelf.find(this.#name)) return attempt;
    if (!app) await this.#record(ADOPTED);
    return withRemark(attempt, `its installer took over ${taken}`);
  }
}

/** What brew says of each cask, or its complaint. Without that, nothing shows that an install is safe. */
export async function lookUpCasks<T extends WantedPackage>(
  { machine, brew, tools }: BrewJob<T>,
  changes: readonly T[],
  nameOf: (change: T) => string = ({ key }) => key,
): Promise<Map<T, Info | Attempt>> {
  const args = argsOf(changes[0]);
  const all = await askInfo(machine, 'cask', changes.map(nameOf), args);
  const answers = new Map<T, Info | Attempt>();
  for (const change of changes) {
    const name = nameOf(change);
    const listed = all.infos.find(({ names }) => names.includes(shortName(name)));
    let { completion, infos } =
      listed || changes.length === 1 ? all : await askInfo(machine, 'cask', [name], args);
    if (infos.length === 0 && !tools.signal?.aborted) {
      // Unlike `info`, a dry run of the install refreshes brew's data and gets a tap that is missing.
      completion = await brew('install', '--cask', '--dry-run', name);
      if (!completion.failure)
        ({ completion, infos } = await askInfo(machine, 'cask', [name], args));
    }
    const problem = brewProblem(`look up ${name}`, completion);
    answers.set(change, listed ?? infos[0] ?? { status: 'failed', problem, untouched: true });
  }
  return answers;
}
