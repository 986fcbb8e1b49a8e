import { ensureFolder, replaceFile } from '@niwa/files';
import {
  type Dict,
  field,
  isList,
  type Machine,
  type Problem,
  parentOf,
  type Writer,
} from '@niwa/model';
import { formatPlist, parsePlist } from '@niwa/plist';
import { Launchd } from '@niwa/probes-system/launchd';

const LABEL = 'rs.niwa.watcher';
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

/** The launchd agent that runs `niwa check --notify`. It is niwa's own, and no resource. */
export class Watcher {
  readonly #machine: Machine;
  readonly #launchd: Launchd;
  readonly #file: string;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#launchd = new Launchd(machine);
    this.#file = machine.locate(Launchd.plistOf(LABEL));
  }

  get possible(): boolean {
    return this.#machine.platform === 'darwin' && !this.#machine.sandbox;
  }

  get installed(): boolean {
    return this.#machine.files.stat(this.#file) !== undefined;
  }

  /** `niwa` is the whole command, by absolute paths: launchd's PATH would not find node. */
  async install(writer: Writer, niwa: readonly string[]): Promise<Problem | undefined> {
    const { files, paths, variable } = this.#machine;
    const plist: Dict = {
      Label: LABEL,
      ProgramArguments: [...niwa, 'check', '--notify', '--config', paths.config],
      EnvironmentVariables: Object.fromEntries(
        INHERITED.map((name) => [name, variable(name) ?? '']).filter(([, value]) => value),
      ),
      WatchPaths: [
        ...this.#folders(paths.config).slice(0, MOST_WATCHED),
        `${paths.home}/Library/Preferences`,
      ],
      ThrottleInterval: 30,
      // WatchPaths misses events, and sees no dotfile or package at all.
      StartCalendarInterval: { Minute: 0 },
    };
    const stuck = await this.#launchd.unload(writer, LABEL);
    ensureFolder(files, writer.files, parentOf(this.#file), 0o755);
    await replaceFile(writer.files, this.#file, formatPlist(plist), 0o644);
    return stuck ?? this.#launchd.load(writer, LABEL);
  }

  async remove(writer: Writer): Promise<Problem | undefined> {
    const stuck = await this.#launchd.unload(writer, LABEL);
    writer.files.remove(this.#file);
    return stuck;
  }

  /** What is wrong with an installed watcher, if anything is. */
  async fault(): Promise<string | undefined> {
    const { files } = this.#machine;
    let words: unknown;
    try {
      words = field(parsePlist(files.read(this.#file)), 'ProgramArguments');
    } catch {
      return 'its plist cannot be read';
    }
    if (!isList(words) || !words.includes('check')) return 'its plist does not run niwa';
    const gone = words.slice(0, words.indexOf('check')).find((path) => !files.follow(String(path)));
    if (gone) return `it runs ${gone}, which is gone`;
    return (await this.#launchd.has(LABEL)) ? undefined : 'launchd has not loaded it';
  }

  /** launchd may not see into subfolders, so each is listed. */
  #folders(folder: string): string[] {
    const inner = this.#machine.files
      .list(folder)
      .filter(({ name, type }) => type === 'directory' && name !== '.git');
    return [folder, ...inner.flatMap(({ name }) => this.#folders(`${folder}/${name}`))];
  }
}

/** The text goes in as arguments, and never becomes part of the script. Returns why it failed. */
export async function notify(machine: Machine, text: string): Promise<string | undefined> {
  const script = [
    'on run argv',
    'display notification (item 1 of argv) with title (item 2 of argv)',
    'end run',
  ];
  const args = [...script.flatMap((line) => ['-e', line]), '--', text.replaceAll('\0', ''), 'niwa'];
  return (await machine.query({ program: 'osascript', args, seconds: 30 })).failure;
}

/**
 * osascript succeeds whether or not anything is shown, so only the person can tell. This posts a
 * notification, and returns a sentence on what to allow if it does not appear.
 */
export async function tryNotifying(machine: Machine): Promise<string> {
  const failure = await notify(machine, 'This is how niwa tells you of drift.');
  return failure
    ? `A test notification could not be posted (${failure}), so the watcher cannot tell you of drift.`
    : 'Posted a test notification. If you did not see it, allow Script Editor under Notifications in System Settings.';
}
