import { posix } from 'node:path';
import { HOME, notCarried } from '@niwa/kind/importing';
import { below, type Machine, parentOf, type Stat } from '@niwa/model';
import { textAt } from '../reading.ts';
import { ANY, ASSUMED, isKnown, ONE, OWN, plain, TEMPORARY, UNKNOWN } from './marks.ts';
import { expressionOf } from './patterns.ts';

/** Where a script lies, for it to find the files beside it. */
export interface Place {
  readonly machine: Machine;
  readonly path: string;
  /** Gathers the paths of the files that it has read as part of the script. */
  readonly followed?: Set<string>;
}

export interface TreeFile {
  /** As a report names it. */
  readonly file: string;
  readonly text: string;
}

/** The files that a script came with: those that it finds from its own path, and its repository. */
export class Tree {
  /** The script's `$0` and its first `$PWD`. */
  readonly script: string;
  readonly start: string;
  readonly #machine?: Machine;
  readonly #followed?: Set<string>;
  readonly #root?: string;

  constructor(place: Place | undefined) {
    this.#machine = place?.machine;
    this.#followed = place?.followed;
    this.script = place ? OWN + this.#word(place.path) : `${TEMPORARY}/script`;
    this.start = UNKNOWN;
    if (!place) return;
    const { machine, path } = place;
    this.start = ASSUMED + this.#word(parentOf(path));
    const isOwn = (each: string): boolean => below(each, machine.paths.home) === undefined;
    let top = parentOf(path);
    while (isOwn(top) && top !== '/' && !machine.files.stat(`${top}/.git`)) top = parentOf(top);
    this.#root = [top, parentOf(path)].find((each) => each !== '/' && isOwn(each));
  }

  /** A word as a whole path, with no `.` or `..`. */
  resolve(word: string, folder: string): string {
    const whole = /^[/\0\uFDD0-\uFDD3\uFDD6\uFDD7\uFDE0]/.test(word) ? word : `${folder}/${word}`;
    const lead = /^[\uFDD6\uFDD7]*/.exec(whole)?.[0] ?? '';
    const path = posix.normalize(this.#real(whole)).replace(/(?<=.)\/$/, '');
    return /^[/\0\uFDD0-\uFDD3\uFDE0]/.test(path) ? lead + this.#word(path) : UNKNOWN;
  }

  /** What is at a whole path, if that is in the tree. */
  stat(path: string): Stat | undefined {
    const real = this.#real(path);
    const isInside = plain(path) !== path || (this.#root && below(this.#root, real) !== undefined);
    if (!isInside || !isKnown(path) || !real.startsWith('/')) return undefined;
    return attempt(() => this.#machine?.files.follow(real));
  }

  read(path: string): TreeFile | undefined {
    const machine = this.#machine;
    if (!machine || this.stat(path)?.type !== 'file') return undefined;
    const text = attempt(() => textAt(machine, this.#real(path)));
    return text === undefined ? text : { file: plain(path).replace(HOME, '~'), text };
  }

  /** The whole path of a file of the tree. */
  fileAt(path: string): string | undefined {
    return this.stat(path)?.type === 'file' ? this.#real(path) : undefined;
  }

  /** Notes that all that a file says has been taken in. */
  follow(path: string): void {
    this.#followed?.add(this.#real(path));
  }

  /** The names that a whole path's last part matches, if its folder is in the tree. */
  glob(path: string): string[] | undefined {
    const [folder, pattern] = [posix.dirname(path), posix.basename(path)];
    const expression = expressionOf(pattern);
    if (expression === undefined || this.stat(folder)?.type !== 'directory') return undefined;
    const hidesDots = pattern.startsWith(ANY) || pattern.startsWith(ONE);
    return attempt(() => this.#machine?.files.list(this.#real(folder)))
      ?.map(({ name }) => name)
      .filter((name) => new RegExp(`^${expression}$`).test(name))
      .filter((name) => !(hidesDots && name.startsWith('.')));
  }

  /** A word as a kind takes it. That a file is there shows that the script starts where assumed. */
  settled(word: string): string {
    if (word.includes(ASSUMED) && !this.stat(this.resolve(word, UNKNOWN)))
      notCarried('its path depends on where the script runs');
    return plain(word) === word || !/^[\uFDD6\uFDD7]/.test(word)
      ? plain(word)
      : plain(this.resolve(word, UNKNOWN));
  }

  #real(word: string): string {
    return plain(word).replace(/^\0(?=\/|$)/, () => this.#machine?.paths.home ?? HOME);
  }

  #word(path: string): string {
    const home = this.#machine?.paths.home;
    return home && below(home, path) !== undefined ? HOME + path.slice(home.length) : path;
  }
}

/** A file that cannot be read costs the line that names it. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
