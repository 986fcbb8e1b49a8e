import fs from 'node:fs';
import path from 'node:path';
import { formatPlist, parsePlist } from '@niwa/plist';
import { hardwareId, put } from '../../../../test/stand-ins/state.ts';

const GLOBAL = ['NSGlobalDomain', '-g', '-globalDomain', '.GlobalPreferences'];

/** cfprefsd: it serves values from memory, saves them later, and overwrites direct edits. */
export class Preferences {
  #env;

  constructor(env) {
    this.#env = env;
  }

  /** `ByHost/D` is the store that `-currentHost` reaches. */
  fileOf(domain) {
    const name = domain.replace(/^ByHost\/|\.plist$/g, '');
    if (name.startsWith('/')) return path.join(this.#env.NIWA_ROOT, `${name}.plist`);
    const library = path.join(this.#env.HOME, 'Library');
    const container = path.join(library, 'Containers', name);
    const base = fs.existsSync(container) ? path.join(container, 'Data/Library') : library;
    const stem = GLOBAL.includes(name) ? '.GlobalPreferences' : name;
    const file = domain.startsWith('ByHost/') ? `ByHost/${stem}.${hardwareId(this.#env)}` : stem;
    return path.join(base, 'Preferences', `${file}.plist`);
  }

  /** A file that cannot be parsed reads as an empty domain, which is what makes it dangerous. */
  read(domain) {
    const cached = this.#cacheOf(domain);
    try {
      return parsePlist(fs.readFileSync(fs.existsSync(cached) ? cached : this.fileOf(domain)));
    } catch {
      return {};
    }
  }

  write(domain, values, saveNow = true) {
    put(this.#cacheOf(domain), formatPlist(values));
    if (saveNow) put(this.fileOf(domain), formatPlist(values));
  }

  save(domain) {
    this.write(domain, this.read(domain));
  }

  #cacheOf(domain) {
    const name = encodeURIComponent(path.relative(this.#env.HOME, this.fileOf(domain)));
    return path.join(this.#env.STAND_INS, 'cfprefsd', name);
  }
}
