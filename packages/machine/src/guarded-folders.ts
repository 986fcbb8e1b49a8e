// macOS asks before a program opens some folders. A launchd job has none of the terminal's grants,
// so a look from the watcher would raise a dialog in Node's name, with nobody there to answer.
import path from 'node:path';
import { below, type FileReader, foldName, type Machine, NiwaError } from '@niwa/model';
import { type Environment, findProgram, foldersOnPath } from './programs.ts';

/** What is inside these is guarded. Their own entries are not. */
const GUARDED = [
  '~/Desktop',
  '~/Documents',
  '~/Downloads',
  '~/Library/CloudStorage',
  '~/Library/Mobile Documents',
  // These raise no dialog, but always refuse a job that lacks Full Disk Access.
  '~/Library/Mail',
  '~/Library/Messages',
  '~/Library/Safari',
];
/** Each folder in these is guarded by itself, so that one can still see which there are. */
const HOLDING_GUARDED = ['~/Library/Containers', '~/Library/Group Containers', '/Volumes'];

/** As many as the kernel follows in one path. */
const MOST_LINKS = 32;

/** How far a look goes: to the entry itself, to what a link there leads to, or into that. */
type Reach = 'entry' | 'target' | 'contents';

interface Route {
  /** With links resolved, up to the first guarded folder on the way. */
  readonly real: string;
  /** The guarded folder that the way leads into. */
  readonly through?: string;
}

/** Finds out where a path leads, a name at a time, without looking inside a guarded folder. */
class Guard {
  readonly #machine: Machine;
  readonly #home: string;
  readonly #guarded: ReadonlySet<string>;
  readonly #holding: ReadonlySet<string>;
  readonly #own: readonly string[];
  /** A cache of each entry's link text. An unattended run makes no links. */
  readonly #links = new Map<string, string | undefined>();
  /** A cache of each step from a folder to a name in it, as most paths share their start. */
  readonly #steps = new Map<string, Route>();

  constructor(machine: Machine) {
    const { files, paths } = machine;
    const home = files.realPath(paths.home);
    const folded = (folders: readonly string[]): Set<string> =>
      new Set(folders.map((folder) => foldName(folder.replace(/^~/, () => home))));
    this.#machine = machine;
    this.#home = home;
    this.#guarded = folded(GUARDED);
    this.#holding = folded(HOLDING_GUARDED);
    // Nothing could be watched without the config and the state, wherever their owner keeps them.
    this.#own = [paths.config, paths.state, paths.cache, paths.modules].map((each) =>
      foldName(files.realPath(each)),
    );
  }

  route(file: string, reach: Reach): Route {
    const names = file.split('/').reverse();
    let real = '/';
    let links = 0;
    for (let name = names.pop(); name !== undefined; name = names.pop()) {
      const { real: next, through } = this.#step(real, name);
      if (through) return { real: path.join(next, ...names.reverse()), through };
      const follows = (reach !== 'entry' || names.length > 0) && links < MOST_LINKS;
      const to = follows ? this.#linkAt(next) : undefined;
      if (to === undefined) real = next;
      else {
        links++;
        names.push(...to.split('/').reverse());
        if (path.isAbsolute(to)) real = '/';
      }
    }
    return { real, through: reach === 'contents' ? this.#guarding(real) : undefined };
  }

  /** Gives the path back, unless looking at it could raise a dialog. */
  allowed(file: string, reach: Reach): string {
    const { through } = this.route(file, reach);
    if (through === undefined) return file;
    const inHome = below(this.#home, through);
    throw new NiwaError('machine', {
      message: `opening ${inHome ? `~/${inHome}` : through} can raise a dialog, and nobody is there to answer`,
      guarded: true,
    });
  }

  #step(folder: string, name: string): Route {
    const key = `${folder}/${name}`;
    const known = this.#steps.get(key);
    if (known) return known;
    const real = path.join(folder, name);
    const step = { real, through: this.#guarding(folder, real) };
    this.#steps.set(key, step);
    return step;
  }

  /** The guarded folder that `folder` is or lies in, unless `entry` of it is niwa's own or on the way there. */
  #guarding(folder: string, entry?: string): string | undefined {
    const isOwn = (own: string): boolean =>
      below(own, foldName(entry ?? folder)) !== undefined ||
      (entry !== undefined && below(foldName(entry), own) !== undefined);
    // A home folder may itself be on another volume.
    const top = below(this.#home, folder) === undefined ? '/' : this.#home;
    if (entry !== undefined && below(entry, this.#home) !== undefined) return undefined;
    for (let each = folder; each !== top; each = path.dirname(each)) {
      if (this.#guarded.has(foldName(each)) || this.#holding.has(foldName(path.dirname(each))))
        return this.#own.some(isOwn) ? undefined : each;
    }
    return undefined;
  }

  #linkAt(file: string): string | undefined {
    if (!this.#links.has(file)) this.#links.set(file, this.#readLink(file));
    return this.#links.get(file);
  }

  #readLink(file: string): string | undefined {
    const { files } = this.#machine;
    try {
      return files.stat(file)?.type === 'link' ? files.readLink(file) : undefined;
    } catch {
      // The look that was asked for stops at the same place, and says why.
      return undefined;
    }
  }
}

function guardedFiles(files: FileReader, guard: Guard): FileReader {
  return {
    stat: (file) => files.stat(guard.allowed(file, 'entry')),
    readLink: (file) => files.readLink(guard.allowed(file, 'entry')),
    follow: (file) => files.follow(guard.allowed(file, 'target')),
    read: (file) => files.read(guard.allowed(file, 'contents')),
    readPart: (file, ...span) => files.readPart(guard.allowed(file, 'contents'), ...span),
    list: (folder) => files.list(guard.allowed(folder, 'contents')),
    digest: (file, seen) => files.digest(guard.allowed(file, 'contents'), seen),
    attributes: (file) => files.attributes(guard.allowed(file, 'contents')),
    // Declarations are told apart by their real paths, so this one has to answer.
    realPath(file) {
      const { real, through } = guard.route(file, 'target');
      return through === undefined ? files.realPath(file) : real;
    },
  };
}

/** The path in an argument such as `/a`, `--git-dir=/a` or `file:///a`. */
const PATH_ARGUMENT = /^(?:--[\w-]+=|file:\/\/)?(\/.*)/s;

/**
 * The machine as a run with nobody there may see it. A look inside a guarded folder throws an error
 * whose problem is `guarded`, and so does a program that lies in one, runs in one or is given one.
 */
export function keepingOutOfGuardedFolders(machine: Machine, env: Environment): Machine {
  const guard = new Guard(machine);
  const PATH = foldersOnPath(env)
    .filter((folder) => guard.route(path.resolve(folder), 'contents').through === undefined)
    .join(':');
  const find: Machine['findProgram'] = (name) =>
    findProgram(name, { ...env, PATH }, (file) => guard.allowed(file, 'target'));
  return {
    ...machine,
    files: guardedFiles(machine.files, guard),
    findProgram: find,
    async query(command) {
      find(command.program);
      for (const word of [command.folder ?? '', ...command.args]) {
        const file = PATH_ARGUMENT.exec(word)?.[1];
        if (file) guard.allowed(file, 'contents');
      }
      return machine.query({ ...command, env: { PATH, ...command.env } });
    },
  };
}
