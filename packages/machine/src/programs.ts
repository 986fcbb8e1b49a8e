// Which file a program's name stands for.
import fs from 'node:fs';
import path from 'node:path';
import { below } from '@niwa/model';

export type Environment = Readonly<Record<string, string | undefined>>;

const SYSTEM_PATH = '/usr/bin:/bin:/usr/sbin:/sbin';
const COMMAND_LINE_TOOLS = '/Library/Developer/CommandLineTools';
const SELECT_MILLISECONDS = 10_000;

/** Every Mac has these in /usr/bin. Without the developer tools, each only raises a dialog and fails. */
const SHIMS: ReadonlySet<string> = new Set(
  `ar as bison c++ cc clang clang++ clangd cpp ctags flex g++ gcc git gm4 gnumake gperf
  install_name_tool ld lex libtool lipo lldb m4 make nm objdump otool pip3 python3 ranlib size
  strings strip swift swiftc xcodebuild yacc`.split(/\s+/),
);

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

export function foldersOnPath({ PATH = '' }: Environment): string[] {
  return PATH.split(':').filter((folder) => folder !== '');
}

/** What a shell would start for this name, whether or not it would work. */
function firstExecutable(
  name: string,
  env: Environment,
  beforeLooking?: (file: string) => void,
): string | undefined {
  const candidates = name.includes('/')
    ? [name]
    : foldersOnPath(env).map((folder) => path.resolve(folder, name));
  return candidates.find((file) => {
    beforeLooking?.(file);
    return isExecutable(file);
  });
}

/**
 * Whether a Mac has the Command Line Tools or Xcode. It is never cached, as a run may install them.
 * After an upgrade of macOS their folder can be there but empty, so this looks for their git.
 */
export function hasDeveloperTools(env: Environment, xcodeSelect = 'xcode-select'): boolean {
  if (fs.existsSync(`${env.NIWA_ROOT ?? ''}${COMMAND_LINE_TOOLS}/usr/bin/git`)) return true;
  const select = firstExecutable(xcodeSelect, env);
  if (!select) return false;
  // Importing this module would slow every start, and few runs come this far.
  const { status, stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync(select, ['-p'], { env, encoding: 'utf8', timeout: SELECT_MILLISECONDS });
  return status === 0 && fs.existsSync(`${stdout.trim()}/usr/bin/git`);
}

/** Apple's shims are told from other programs of the same names by lying beside xcode-select. */
function isShimWithoutTools(file: string, env: Environment): boolean {
  if (!SHIMS.has(path.basename(file))) return false;
  const select = path.join(path.dirname(fs.realpathSync.native(file)), 'xcode-select');
  return isExecutable(select) && !hasDeveloperTools(env, select);
}

/** A shim that has no tools behind it counts as no program. `beforeLooking` may throw, to stop the search. */
export function findProgram(
  name: string,
  env: Environment,
  beforeLooking?: (file: string) => void,
): string | undefined {
  const file = firstExecutable(name, env, beforeLooking);
  return file && isShimWithoutTools(file, env) ? undefined : file;
}

/** Why `findProgram` has found nothing. */
export function whyNotFound(name: string, env: Environment): string {
  return firstExecutable(name, env)
    ? `${name} needs Apple's Command Line Tools, which are not installed`
    : `${name} is not on PATH`;
}

/**
 * The `PATH` of what niwa runs as root. Apple's sudo keeps the person's, where `install` may be any
 * script of theirs. Under `NIWA_ROOT` the real system is out of bounds, and its programs are
 * whatever `PATH` has outside the home folder.
 */
export function systemPath(env: Environment): string {
  if (!env.NIWA_ROOT) return SYSTEM_PATH;
  return foldersOnPath(env)
    .filter((folder) => path.isAbsolute(folder) && below(env.HOME ?? '/', folder) === undefined)
    .join(':');
}
