export type FileType = 'file' | 'directory' | 'link' | 'other';

export interface Stat {
  readonly type: FileType;
  /** Permission bits only. */
  readonly mode: number;
  readonly size: number;
  /** A user id and a group id. */
  readonly owner: number;
  readonly group: number;
  /** Milliseconds since the epoch. */
  readonly modified: number;
  /** When anything about it last changed, which no program can set back. */
  readonly changed: number;
  /** Changes whenever the entry is written, replaced or given another mode. */
  readonly signature: string;
  /** Absent, as `links` is, for a file that is only imagined. */
  readonly inode?: number;
  /** How many hard links it has. */
  readonly links?: number;
}

/** What an entry has besides its content and mode, and a new one in its place would lack. */
export interface Traits extends Pick<Stat, 'owner' | 'group'> {
  /** Extended attributes by name, in base64. */
  readonly attributes?: Readonly<Record<string, string>>;
}

export interface FolderEntry {
  readonly name: string;
  readonly type: FileType;
}

/** Each method throws when it cannot look; only a path that names nothing reads as nothing. */
export interface FileReader {
  /** The entry itself, so a link is a link. */
  stat(path: string): Stat | undefined;
  /** What the entry leads to. */
  follow(path: string): Stat | undefined;
  /** Only a regular file can be read: a pipe would never end. */
  read(path: string): Uint8Array;
  /** At most `most` bytes, from `start` on. */
  readPart(path: string, start: number, most: number): Uint8Array;
  /** Sorted by name; empty when there is no such folder. */
  list(path: string): readonly FolderEntry[];
  readLink(path: string): string;
  /** The path with links resolved, as far as it exists. */
  realPath(path: string): string;
  /** The SHA-256 of a file of any size. `seen` is its stat, if the caller has just taken one. */
  digest(path: string, seen?: Stat): string;
  /** Those of a file or a folder. Nothing when it has none. */
  attributes(path: string): Traits['attributes'];
}

export type Content = string | Uint8Array | { readonly copyOf: string };

/** Whether content is given by the path of a file, and not as bytes or text. */
export function isFileCopy(content: Content | undefined): content is { readonly copyOf: string } {
  return typeof content === 'object' && 'copyOf' in content;
}

/** Modes are exact, whatever the umask. Nothing is durable until `sync` has covered it. */
export interface FileWriter {
  /** Makes a file where there is none, never through a link, and returns its SHA-256. */
  create(path: string, content: Content, mode: number): string;
  append(path: string, text: string): void;
  /** Writes into the file that is there, so that all its hard links show it. This one is durable at once. */
  overwrite(path: string, content: Content): void;
  link(path: string, to: string): void;
  /** Gives the file at `to` a second name, where there is none. False on a disk that has no hard links. */
  hardLink(path: string, to: string): boolean;
  rename(from: string, to: string): void;
  /** Trades two entries in one step. False on a disk that cannot. */
  exchange(one: string, other: string): boolean;
  /** Removes a file or a link, if there is one. */
  remove(path: string): void;
  makeDirectory(path: string, mode: number): void;
  /** Removes a folder if it is empty, and says whether it is gone. */
  removeDirectory(path: string): boolean;
  setMode(path: string, mode: number): void;
  /** In milliseconds since the epoch. It follows no link. */
  setModified(path: string, time: number): void;
  /** Gives an entry as many of these as niwa has the right to. It may clear a set-id bit. */
  setTraits(path: string, traits: Traits): void;
  /** Flushes files, and the names in folders, to the disk. */
  sync(paths: Iterable<string>): Promise<void>;
}

export interface Command {
  /** Found through `PATH`. No shell sees it or its arguments. */
  readonly program: string;
  readonly args: readonly string[];
  /** When the program and its children are ended. */
  readonly seconds: number;
  readonly input?: string | Uint8Array;
  /** Added to niwa's own. One that is `undefined` is taken out. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Where it runs, when that must not be wherever niwa was started. */
  readonly folder?: string;
  /** It keeps the terminal, so that a password prompt reaches the person. */
  readonly mayPrompt?: boolean;
  /** It takes over the terminal, as an editor does, and nothing is captured. */
  readonly foreground?: boolean;
  /** It needs an administrator: `sudo` runs it, unless niwa is root already. Its `PATH` is then the system's folders. */
  readonly asRoot?: boolean;
  /** The config wrote this command, so it keeps the person's `PATH` even as root. */
  readonly keepsPath?: boolean;
  /** Hears all that it prints, in whole lines as they come. None of it is captured. */
  readonly onOutput?: (text: string) => void;
  /** Its output is not text, and comes back a byte to a character. */
  readonly binary?: boolean;
  readonly signal?: AbortSignal;
}

export interface Completion {
  /** Absent when the program did not start or did not end by itself. */
  readonly code?: number;
  readonly stdout: string;
  readonly stderr: string;
  /** Absent on success; otherwise a sentence on how it ended. */
  readonly failure?: string;
  /** It never ran, for want of an administrator's rights. */
  readonly denied?: boolean;
}

export interface Paths {
  readonly home: string;
  readonly config: string;
  readonly state: string;
  readonly data: string;
  readonly cache: string;
  /** Fetched shared modules. A sandbox reads the real machine's. */
  readonly modules: string;
}

/** Facts that cost a process or a file, so each is looked up on use. Unknown ones are empty. */
export interface Facts {
  name(): Promise<string>;
  owner(): Promise<string>;
  os(): Promise<string>;
  /** The `ID` in Linux's os-release. */
  distro(): string;
  /** The hardware's UUID. */
  id(): Promise<string>;
  tags(): readonly string[];
  /** The login name. */
  user(): string;
}

/** Everything that may be read. Holding one gives no way to change the machine. */
export interface Machine {
  readonly platform: string;
  readonly arch: string;
  readonly paths: Paths;
  readonly facts: Facts;
  readonly files: FileReader;
  /** The folder that holds this machine, when it is a rehearsal. */
  readonly sandbox?: string;
  /** Nobody is there, so nothing may raise a dialog or run a config's commands. */
  readonly unattended?: boolean;
  /** Tells the person of something that is about to happen. */
  announce?(notice: string): void;
  variable(name: string): string | undefined;
  /** A path's one spelling: no `.` or doubled slashes, and `~/` for the home folder. */
  abbreviate(path: string): string;
  /** Where a path that starts with `~/` or `/` really is. */
  locate(path: string): string;
  /** On `PATH`, or else in Homebrew's `bin`. Programs are started from there too. */
  findProgram(name: string): string | undefined;
  /** Only on a Mac: whether it has Xcode or the Command Line Tools. Until it does, Apple's shims count as no program. */
  hasDeveloperTools?(): boolean;
  /** Runs a program that only reports. */
  query(command: Command): Promise<Completion>;
  now(): Date;
}

/** All that the engine and the journal ask of a machine. A kind brings whatever else it reads. */
export interface Host
  extends Pick<Machine, 'platform' | 'files' | 'now' | 'unattended' | 'announce'> {
  readonly paths: Pick<Paths, 'state'>;
}

/** The right to change a machine. */
export interface Writer {
  readonly files: FileWriter;
  run(command: Command): Promise<Completion>;
  /** Gets an administrator's rights for a while, asking on a terminal if it must. */
  elevate(): Promise<boolean>;
  /** Whether a file's other hard links may be given this content too. The engine answers. */
  mayWriteThrough?(inode: number, content: Content): boolean;
  /** Keeps a Mac from idle sleep, until what this returns is called. */
  keepAwake?(): () => void;
  /** Takes a lock that ends with the process. Returns its release, or nothing when it is held. */
  lock(path: string): Promise<(() => void) | undefined>;
}

/** Where displaced bytes go before they are replaced. */
export interface Archive {
  /** Returns the digest. Only what niwa wrote itself (`ours`) may ever be pruned. */
  keep(identity: string, content: Content, how?: { ours?: boolean; secret?: boolean }): string;
  /** A new path in the archive, to which a kind may move a folder whole. It is never pruned. */
  placeForFolder(identity: string): string;
  /** Seals the plain copies of something that has turned out to hold a secret, at the next flush. */
  seal(identity: string): void;
  /** Makes everything kept so far durable. */
  flush(): Promise<void>;
  /** The bytes that were kept, unsealed if need be. Throws unless they are whole. */
  open(identity: string, digest: string): Promise<Content>;
}
