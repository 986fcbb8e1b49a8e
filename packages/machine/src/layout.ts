import path from 'node:path';
import { below, type Machine, NiwaError, type Paths } from '@niwa/model';
import type { Environment } from './programs.ts';

/** What `NIWA_ROOT` stands in front of. */
const SYSTEM_FOLDERS = [
  '/etc',
  '/Library',
  '/Applications',
  '/System',
  '/usr/bin/find',
  '/usr/bin/gsettings',
  '/usr/bin/stat',
  '/usr/lib/pam',
  '/usr/libexec',
  '/var/log/apt',
];

export interface LayoutOptions {
  readonly env: Environment;
  /** Another config repo than the usual one. */
  readonly config?: string;
  /** Keeps the home folder, the root and niwa's own state inside this folder. */
  readonly sandbox?: string;
}

/** A variable that names a path. A relative one is ignored, as the XDG specification asks. */
function absolute(value: string | undefined): string | undefined {
  return value?.startsWith('/') ? path.resolve(value) : undefined;
}

/** A path with an empty, a `.` or a `..` part. Few have one, and normalising takes a tenth of a large plan. */
const UNTIDY = /\/\.{0,2}(\/|$)|^\.|^$/;
const tidy = (file: string): string => (UNTIDY.test(file) ? path.normalize(file) : file);
const join = (folder: string, rest: string): string => tidy(rest ? `${folder}/${rest}` : folder);

export function createLayout({
  env,
  config,
  sandbox,
}: LayoutOptions): Pick<Machine, 'paths' | 'abbreviate' | 'locate'> {
  const realHome = absolute(env.HOME);
  if (!realHome) {
    throw new NiwaError('machine', {
      message: 'HOME is not set to an absolute path',
      remedy: 'Set HOME to your home folder.',
    });
  }
  const home = sandbox ? path.join(sandbox, 'home') : realHome;
  const root = sandbox ? path.join(sandbox, 'root') : absolute(env.NIWA_ROOT);
  const base = (variable: string, usual: string): string =>
    (sandbox ? undefined : absolute(env[variable])) ?? path.join(home, usual);

  const configHome = absolute(env.XDG_CONFIG_HOME) ?? path.join(realHome, '.config');
  const paths: Paths = {
    home,
    config: config === undefined ? path.join(configHome, 'niwa') : path.resolve(config),
    state: path.join(base('XDG_STATE_HOME', '.local/state'), 'niwa'),
    data: base('XDG_DATA_HOME', '.local/share'),
    cache: path.join(base('XDG_CACHE_HOME', '.cache'), 'niwa'),
    modules: path.join(
      absolute(env.XDG_DATA_HOME) ?? path.join(realHome, '.local/share'),
      'niwa/modules',
    ),
  };

  const isRooted = (file: string): boolean =>
    sandbox !== undefined || SYSTEM_FOLDERS.some((folder) => below(folder, file) !== undefined);

  return {
    paths,
    abbreviate(file) {
      const clean = UNTIDY.test(file) ? path.normalize(file).replace(/(?<=.)\/$/, '') : file;
      const inHome = below(home, clean);
      if (inHome !== undefined) return join('~', inHome);
      const inRoot = root && below(root, clean);
      if (inRoot && isRooted(`/${inRoot}`)) return `/${inRoot}`;
      // In a sandbox, a path in the real home folder means the same path in the rehearsal's.
      const inRealHome = below(realHome, clean);
      return inRealHome === undefined ? clean : join('~', inRealHome);
    },
    locate(file) {
      const inHome = below('~', file);
      if (inHome !== undefined) return join(home, inHome);
      return root && isRooted(file) ? path.join(root, file) : file;
    },
  };
}
