export interface Asset {
  readonly name: string;
  readonly sha256: string;
}

export interface ReleasePin {
  /** The tag less its leading `v`. */
  readonly version: string;
  /** Of the asset as downloaded: the one for Apple silicon, where there is one. */
  readonly sha256: string;
  readonly tag?: string;
  /** By platform, such as `darwin-arm64` or `linux-x64`. */
  readonly assets?: Readonly<Record<string, Asset>>;
}

export interface ToolPin {
  readonly version: string;
}

export interface ModulePin {
  readonly ref: string;
  readonly commit: string;
  /** Of the module's files. */
  readonly sha256: string;
}

export interface ClonePin {
  readonly url: string;
  readonly ref: string;
  /** In full. */
  readonly commit: string;
}

export interface DownloadPin {
  /** Of the file as downloaded. */
  readonly sha256: string;
}

/** The contents of `niwa.lock`, under the names that the file uses. */
export interface Lockfile {
  /** The version of niwa that last wrote it. */
  readonly niwa?: string;
  readonly github_release: Readonly<Record<string, ReleasePin>>;
  readonly mise: Readonly<Record<string, ToolPin>>;
  readonly use: Readonly<Record<string, ModulePin>>;
  /** By the clone's path. Absent when there is none. */
  readonly git?: Readonly<Record<string, ClonePin>>;
  /** By address, as machines may fill one path from different ones. Absent when there is none. */
  readonly download?: Readonly<Record<string, DownloadPin>>;
}

export const TABLES = ['github_release', 'mise', 'use', 'git', 'download'] as const;
export type Table = (typeof TABLES)[number];

export interface LockfileIssue {
  readonly code: 'syntax' | 'invalid' | 'unknown-key' | 'newer' | 'too-large';
  readonly message: string;
  /** Counted from 1. */
  readonly line: number;
}

/** A lock that cannot be used. `code` and `line` are those of the first of its `issues`. */
export class LockfileError extends Error {
  override readonly name = 'LockfileError';
  readonly code: LockfileIssue['code'];
  readonly line: number;
  readonly issues: readonly LockfileIssue[];

  constructor(issues: readonly [LockfileIssue, ...LockfileIssue[]]) {
    const [{ code, line, message }] = issues;
    super(`niwa.lock:${line}: ${message}`);
    this.code = code;
    this.line = line;
    this.issues = issues;
  }
}

/** By UTF-8 bytes, as niwa has always sorted them. */
export function sortedEntries<T>(table: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(table).sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}
