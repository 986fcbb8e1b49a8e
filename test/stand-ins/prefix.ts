import fs from 'node:fs';
import path from 'node:path';
import { lookUp } from './catalogue.ts';
import { put, readJson } from './state.ts';

/** Homebrew's files, laid out as Homebrew lays them out. */
export class Prefix {
  #env;

  constructor(env) {
    this.#env = env;
  }

  at(...parts) {
    return path.join(this.#env.HOMEBREW_PREFIX, ...parts);
  }

  app(name) {
    return path.join(this.#env.NIWA_ROOT, 'Applications', name);
  }

  tap(name) {
    return this.at('Library/Taps', name.replace('/', '/homebrew-'));
  }

  /** brew takes any keg for an installed formula, with a receipt or without. */
  has(type, name) {
    if (type === 'cask') return fs.existsSync(this.at('Caskroom', name, '.metadata/1.0'));
    return this.#list('Cellar', name).length > 0;
  }

  installed(type) {
    return this.#list(type === 'cask' ? 'Caskroom' : 'Cellar').filter((name) =>
      this.has(type, name),
    );
  }

  receipt(name) {
    return readJson(this.at('opt', name, 'INSTALL_RECEIPT.json'), {});
  }

  pour(name, requested = true) {
    const { aliases = [], needs = [], tap = 'homebrew/core' } = lookUp('formula', name);
    for (const need of needs) if (!this.has('formula', need)) this.pour(need, false);
    const receipt = {
      installed_on_request: requested,
      aliases,
      runtime_dependencies: needs.map((full_name) => ({ full_name })),
      source: { tap },
    };
    put(this.at('Cellar', name, '1.0/INSTALL_RECEIPT.json'), JSON.stringify(receipt));
    fs.mkdirSync(this.at('opt'), { recursive: true });
    for (const link of [name, ...aliases]) {
      fs.rmSync(this.at('opt', link), { force: true });
      fs.symlinkSync(`../Cellar/${name}/1.0`, this.at('opt', link));
    }
  }

  stage(name) {
    const { app, tap = 'homebrew/cask' } = lookUp('cask', name);
    if (app && !fs.existsSync(this.app(app))) put(path.join(this.app(app), 'Contents/app'), 'brew');
    const metadata = this.at('Caskroom', name, '.metadata');
    put(path.join(metadata, `1.0/20260101120000.000/Casks/${name}.json`), '{}');
    const receipt = { installed_on_request: true, runtime_dependencies: {}, source: { tap } };
    put(path.join(metadata, 'INSTALL_RECEIPT.json'), JSON.stringify(receipt));
  }

  remove(type, name) {
    const { app, aliases = [] } = lookUp(type, name);
    const paths =
      type === 'cask'
        ? [this.at('Caskroom', name), ...(app ? [this.app(app)] : [])]
        : [...[name, ...aliases].map((link) => this.at('opt', link)), this.at('Cellar', name)];
    for (const each of paths) fs.rmSync(each, { recursive: true, force: true });
  }

  #list(...parts) {
    return fs.existsSync(this.at(...parts)) ? fs.readdirSync(this.at(...parts)).sort() : [];
  }
}
