import { FINDER_LITTER, replaceFile } from '@niwa/files';
import { below, type Machine, NiwaError, parentOf, type Tools } from '@niwa/model';
import { isVacant } from '../folders/place.ts';
import { gitQuery, runGit } from '../programs/git.ts';
import { isSameRemote } from './address.ts';
import { Repository } from './repository.ts';
import { WorkTree } from './work-tree.ts';

export const short = (commit: string): string => commit.slice(0, 12);

/** Where to go. With a `branch` that is still at that commit, it is checked out again. */
export interface Destination {
  readonly commit: string;
  readonly url?: string;
  readonly branch?: string;
}

/** Moves a work tree from commit to commit, by only such commands as refuse to overwrite anything. */
export class Checkout {
  readonly #machine: Machine;
  readonly #tools: Tools;
  readonly #repository: Repository;
  /** What a person calls the folder. */
  readonly #name: string;
  readonly #workTree: WorkTree;

  constructor(machine: Machine, tools: Tools, folder: string, name: string) {
    const repository = Repository.at(machine, folder);
    if (!repository) throw new NiwaError('machine', { message: `${name} is no clone` });
    this.#machine = machine;
    this.#tools = tools;
    this.#repository = repository;
    this.#name = name;
    // It gets no signal, as it also clears up after a switch that the person has interrupted.
    this.#workTree = new WorkTree(machine, tools.writer, repository, (args, options) =>
      runGit(
        { writer: tools.writer },
        `put the files of ${name} in order`,
        [...this.#where, ...args],
        options,
      ),
    );
  }

  branch(): Promise<string | undefined> {
    return this.#ask('branch', '--show-current');
  }

  /** What it and its submodules hold that their remotes lack, in a few words. */
  async work(): Promise<string | undefined> {
    const sorts = [...new Set(await this.#sortsOfWork())];
    return sorts.join(', ').replace(/, (?=[^,]*$)/, ' and ') || undefined;
  }

  /** Rolls back a switch that was killed, and brings back the files of a work tree that was emptied. */
  async repair(): Promise<void> {
    if (await this.#repository.interruptedSwitch())
      for (const lock of this.#repository.abandonedLocks()) this.#tools.writer.files.remove(lock);
    await this.#endSwitch();
    if (await this.#repository.isEmptied()) await this.#workTree.restoreDeleted();
  }

  /** Its submodules follow. Returns what a person should know. */
  async moveTo(destination: Destination): Promise<string[]> {
    const { files } = this.#tools.writer;
    const { unfinishedMark } = this.#repository;
    await this.repair();
    await this.#fetch(destination);
    const wasFinished = !this.#machine.files.stat(unfinishedMark);
    files.append(unfinishedMark, '');
    await files.sync([parentOf(unfinishedMark)]);
    const notes = await this.#switch(destination).catch((error) => {
      if (wasFinished) files.remove(unfinishedMark);
      throw error;
    });
    notes.push(...(await this.updateSubmodules()));
    files.remove(unfinishedMark);
    await files.sync([parentOf(unfinishedMark)]);
    return notes;
  }

  /** `git submodule update` would overwrite ignored files, so it is left only the empty ones. */
  async updateSubmodules(): Promise<string[]> {
    const { folder } = this.#repository;
    if (!this.#machine.files.stat(`${folder}/.gitmodules`)) return [];
    const task = `update the submodules of ${this.#name}`;
    const submodules = (await this.#entries('HEAD')).filter(({ isSubmodule }) => isSubmodule);
    const notes: string[] = [];
    for (const { path, commit } of submodules) {
      const inner = this.#submoduleAt(path);
      if (!inner) continue;
      // The new commit may be at a new address, but a person's own is otherwise let be.
      await inner
        .#fetch({ commit })
        .catch(() => this.#run(task, ['submodule', 'sync', '--', path]));
      notes.push(...(await inner.moveTo({ commit })));
    }
    const empty = this.#repository
      .unclonedSubmodules()
      .filter((path) => submodules.some((each) => each.path === path));
    for (const path of empty) this.#makeRoom(path);
    const update = ['submodule', 'update', '--quiet', '--init', '--recursive', '--'];
    if (empty.length > 0) await this.#run(task, ['--literal-pathspecs', ...update, ...empty]);
    return notes;
  }

  async #sortsOfWork(): Promise<string[]> {
    const git = (...args: string[]): Promise<string> =>
      this.#run(`look for your work in ${this.#name}`, args);
    const { folder } = this.#repository;
    const status = await git(
      ...['status', '--porcelain', '--ignored', '--untracked-files=normal'],
      ...['--ignore-submodules=none', '--', ':(exclude,glob)**/.DS_Store'],
    );
    const index = Array.from(
      (await git('ls-files', '-v', '--stage', '-z')).matchAll(/(\S) (\d+) [^\t]+\t([^\0]+)\0/g),
      ([, tag = '', mode, path = '']) => ({ tag, isSubmodule: mode === '160000', path }),
    );
    const isOverlooked = ({ tag, path }: (typeof index)[number]): boolean =>
      /[a-zS]/.test(tag) && !!this.#machine.files.stat(`${folder}/${path}`);
    const sorts = {
      'uncommitted changes': /^[^?!]/m.test(status.trimEnd()),
      'untracked files': /^\?\?/m.test(status),
      'ignored files': /^!!/m.test(status),
      'files that git is told to overlook': index.some(isOverlooked),
      'a stash': await git('for-each-ref', 'refs/stash'),
      // A pinned tag may be on no branch of the remote, but to tag a branch is not to push it.
      'unpushed commits':
        (await git('rev-list', '-1', '--branches', '--not', '--remotes', '--')) ||
        (await git(
          'rev-list',
          '-1',
          '--ignore-missing',
          'HEAD',
          '--not',
          '--remotes',
          '--tags',
          '--',
        )),
      'another work tree': /\nworktree /.test(await git('worktree', 'list', '--porcelain')),
    };
    const found = Object.entries(sorts).flatMap(([sort, isThere]) => (isThere ? sort : []));
    for (const { path } of index.filter(({ isSubmodule }) => isSubmodule)) {
      const inner = this.#submoduleAt(path);
      if (inner) found.push(...(await inner.#sortsOfWork()));
    }
    return found;
  }

  #submoduleAt(path: string): Checkout | undefined {
    const own = Repository.at(this.#machine, `${this.#repository.folder}/${path}`);
    return own && new Checkout(this.#machine, this.#tools, own.folder, `${this.#name}/${path}`);
  }

  /** git clones only into a folder with nothing in it. */
  #makeRoom(submodule: string): void {
    const folder = `${this.#repository.folder}/${submodule}`;
    if (!isVacant(this.#machine, folder)) {
      throw new NiwaError('machine', {
        message: `${this.#name}/${submodule} is to be a submodule, and has other files in it`,
        remedy: 'Move them out of the way, then run niwa again.',
      });
    }
    this.#tools.writer.files.remove(`${folder}/${FINDER_LITTER}`);
  }

  async #fetch({ commit, url }: Destination): Promise<void> {
    const has = (): Promise<unknown> => this.#ask('rev-parse', '--verify', `${commit}^{commit}`);
    if (await has()) return;
    const remotes = this.#repository.remotes();
    const remote = remotes.find((each) => isSameRemote(this.#machine, each.url, url)) ?? remotes[0];
    const fetch = [
      'fetch',
      '--quiet',
      '--no-prune',
      '--no-recurse-submodules',
      '--',
      remote?.name ?? 'origin',
    ];
    await this.#run(`fetch into ${this.#name}`, fetch);
    if (await has()) return;
    const remedy = 'If that commit is gone upstream, run `niwa update`.';
    await this.#run(`fetch ${short(commit)} into ${this.#name}`, [...fetch, commit], remedy);
  }

  async #switch({ commit, branch }: Destination): Promise<string[]> {
    const head = await this.#repository.head();
    if (head === commit) return [];
    if (head) await this.#spareSubmodules(commit);
    const notes = head ? await this.#keep(head) : [];
    const isBranchThere =
      branch && (await this.#ask('rev-parse', '--verify', `refs/heads/${branch}`)) === commit;
    if (head) {
      const record = JSON.stringify(await this.#workTree.describeSwitch(head, commit));
      await replaceFile(this.#tools.writer.files, this.#repository.switchRecord, record, 0o644);
    }
    await this.#run(
      `check out ${short(commit)} in ${this.#name}`,
      [
        ...['switch', '--quiet', '--no-overwrite-ignore', '--no-recurse-submodules'],
        ...(isBranchThere ? ['--', branch] : ['--detach', commit]),
      ],
      'git keeps your work from being overwritten. Commit, stash or move what it names, then run niwa again.',
    ).catch(async (error: unknown) => {
      // If this fails too, the record stays for the next run, and the first failure is the one to report.
      await this.#endSwitch().catch(() => undefined);
      throw error;
    });
    await this.#endSwitch();
    return notes;
  }

  /** Leaves the work tree wholly at one commit: the new one if HEAD has moved, and otherwise the old. */
  async #endSwitch(): Promise<void> {
    const interrupted = await this.#repository.interruptedSwitch();
    if (interrupted) await this.#workTree.rollBack(interrupted);
    this.#tools.writer.files.remove(this.#repository.switchRecord);
  }

  /** git would one day collect a commit that nothing leads to. */
  async #keep(head: string): Promise<string[]> {
    const lasting = ['refs/heads', 'refs/tags', 'refs/remotes'];
    if (await this.#ask('for-each-ref', '--count=1', '--contains', head, ...lasting)) return [];
    const branch = `niwa-kept-${short(head)}`;
    await this.#run(`keep ${short(head)} of ${this.#name}`, ['branch', branch, head]);
    return [`no branch had the commit that ${this.#name} was at, so ${branch} keeps it`];
  }

  /** git deletes a submodule, with all that is in it, to make room for a file. */
  async #spareSubmodules(commit: string): Promise<void> {
    const { folder } = this.#repository;
    const present = (await this.#entries('HEAD')).filter(
      ({ isSubmodule, path }) =>
        isSubmodule && this.#machine.files.list(`${folder}/${path}`).length > 0,
    );
    if (present.length === 0) return;
    const coming = (await this.#entries(commit)).filter(({ isSubmodule }) => !isSubmodule);
    const doomed = present.find(({ path }) =>
      coming.some((each) => below(each.path, path) !== undefined || below(path, each.path)),
    );
    if (!doomed) return;
    throw new NiwaError('machine', {
      message: `${short(commit)} has files in the place of the submodule ${this.#name}/${doomed.path}`,
      remedy: 'Move that folder out of the way, then run niwa again.',
    });
  }

  async #entries(
    commit: string,
  ): Promise<{ isSubmodule: boolean; commit: string; path: string }[]> {
    const listing = await this.#run(`read ${this.#name}`, ['ls-tree', '-r', '-z', commit]);
    return Array.from(
      listing.matchAll(/\d+ (\w+) (\w+)\t([^\0]+)\0/g),
      ([, type, id = '', path = '']) => ({
        isSubmodule: type === 'commit',
        commit: id,
        path,
      }),
    );
  }

  #run(task: string, args: readonly string[], remedy?: string): Promise<string> {
    return runGit(this.#tools, task, [...this.#where, ...args], { remedy });
  }

  /** Nothing, when git says no. */
  async #ask(...args: string[]): Promise<string | undefined> {
    const { failure, stdout } = await this.#machine.query(gitQuery([...this.#where, ...args]));
    return (!failure && stdout.trim()) || undefined;
  }

  /** Named outright, or git would pass over a damaged one and work on whichever lies above it. */
  get #where(): string[] {
    return ['-C', this.#repository.folder, '--git-dir=.git', '--work-tree=.'];
  }
}
