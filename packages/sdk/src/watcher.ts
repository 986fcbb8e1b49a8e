import { ensureFolder, replaceFile } from '@niwa/files';
import { type Dict, isDict, type Machine, type Problem, parentOf, type Writer } from '@niwa/model';
import { managerOf } from '@niwa/probes-system/managers';
import { WATCHER_LABEL as LABEL } from './watcher-rest.ts';

/** What decides where niwa looks, and so must be the same for the watcher as for its owner. */
const INHERITED = [
  'PATH',
  'XDG_CONFIG_HOME',
  'XDG_STATE_HOME',
  'XDG_DATA_HOME',
  'XDG_CACHE_HOME',
  'HOMEBREW_PREFIX',
  'NIWA_PLATFORM',
  'NIWA_ROOT',
];
const MOST_WATCHED = 200;

/** The job that runs `niwa check --notify`. It is niwa's own, and no resource. */
export class Watcher {
  readonly #machine: Machine;
  readonly #manager: ReturnType<typeof managerOf>;
  readonly #files: readonly string[];

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#manager = managerOf(machine);
    this.#files = this.#manager.targets(LABEL).map(machine.locate);
  }

  /** Why there can be none here, if there cannot. */
  get impossible(): string | undefined {
    return this.#machine.sandbox ? 'not in a sandbox' : this.#manager.lacking;
  }

  get installed(): boolean {
    return this.#files.some((file) => this.#machine.files.stat(file));
  }

  /** `niwa` is the whole command, by absolute paths: the manager's PATH would not find node. */
  async install(writer: Writer, niwa: readonly string[]): Promise<Problem | undefined> {
    const { files, paths, variable } = this.#machine;
    const inherited = INHERITED.map((name) => [name, variable(name)]).filter(([, value]) => value);
    const spec = {
      program: [...niwa, 'check', '--notify', '--config', paths.config],
      env: Object.fromEntries(inherited),
      // Watching paths misses events, and sees no dotfile or package at all.
      calendar: { minute: 0 },
    };
    const stuck = await this.#manager.unload(writer, LABEL);
    for (const [index, said] of (this.#manager.definition(LABEL, { spec }) ?? []).entries()) {
      const file = this.#files[index];
      if (!file || !said) continue;
      ensureFolder(files, writer.files, parentOf(file), 0o755);
      const whole = isDict(said) ? { ...said, ...this.#triggers() } : said;
      await replaceFile(writer.files, file, this.#manager.format(whole), 0o644);
    }
    await this.#manager.refresh?.(writer);
    return stuck ?? this.#manager.load(writer, LABEL);
  }

  async remove(writer: Writer): Promise<Problem | undefined> {
    const stuck = await this.#manager.unload(writer, LABEL);
    for (const file of this.#files) writer.files.remove(file);
    await this.#manager.refresh?.(writer);
    return stuck;
  }

  /** What is wrong with an installed watcher, if anything is. */
  async fault(): Promise<string | undefined> {
    const { files } = this.#machine;
    const { name, noun, parse } = this.#manager;
    let words: readonly string[] | undefined;
    try {
      words = this.#manager.jobOf(this.#files.map((file) => parse(files.read(file)))).program;
    } catch {
      return `its ${noun} cannot be read`;
    }
    if (!words?.includes('check')) return `its ${noun} does not run niwa`;
    const gone = words.slice(0, words.indexOf('check')).find((path) => !files.follow(path));
    if (gone) return `it runs ${gone}, which is gone`;
    const [status] = await this.#manager.statuses([LABEL]);
    return status?.loaded ? status.failure : `${name} has not loaded it`;
  }

  /** What else starts it, in a plist. */
  #triggers(): Dict {
    const { config, home } = this.#machine.paths;
    return {
      WatchPaths: [...this.#folders(config).slice(0, MOST_WATCHED), `${home}/Library/Preferences`],
      ThrottleInterval: 30,
    };
  }

  /** launchd may not see into subfolders, so each is listed. */
  #folders(folder: string): string[] {
    const inner = this.#machine.files
      .list(folder)
      .filter(({ name, type }) => type === 'directory' && name !== '.git');
    return [folder, ...inner.flatMap(({ name }) => this.#folders(`${folder}/${name}`))];
  }
}
