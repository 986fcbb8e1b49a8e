import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { realProgram } from './scratch-machine.ts';

/** The same commits have the same hashes on every machine. */
const AUTHOR = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'test'],
    [`GIT_${role}_EMAIL`, 'test@example.invalid'],
    [`GIT_${role}_DATE`, '2030-01-31T09:00:00Z'],
  ]),
);

/** The real git, in one folder of a world. */
export function gitIn(world, folder) {
  const env = { ...world.env, ...AUTHOR };
  return (...args) =>
    execFileSync('git', ['-C', world.path(folder), ...args], {
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
}

/** A repository to clone from: by its folder, or over HTTP if that lies where an `Upstream` serves. */
export class Origin {
  #world;
  #folder;
  git;

  constructor(world, folder, files) {
    this.#world = world;
    this.#folder = folder;
    this.git = gitIn(world, folder);
    fs.mkdirSync(world.path(folder), { recursive: true });
    this.git('init', '-q', '-b', 'main', '--template=');
    this.commit(files);
  }

  /** A value is a file's text, `null` to delete, or `{ commit }` for a submodule. Returns the commit. */
  commit(files) {
    for (const [file, value] of Object.entries(files)) {
      if (value === null) {
        this.git('rm', '-qrf', '--cached', file);
      } else if (value.commit) {
        this.git('update-index', '--add', '--cacheinfo', `160000,${value.commit},${file}`);
      } else {
        this.#world.write(`${this.#folder}/${file}`, value);
        this.git('add', '-f', file);
      }
    }
    this.git('commit', '-qm', 'change');
    this.git('update-server-info');
    return this.head;
  }

  get head() {
    return this.git('rev-parse', 'HEAD');
  }
}

/** `git submodule` is a shell script, which needs more than a world has on its PATH. */
export function allowSubmodules(world) {
  for (const name of ['basename', 'sed', 'uname'])
    fs.symlinkSync(realProgram(name), `${world.env.PATH}/${name}`);
}
