import fs from 'node:fs';
import path from 'node:path';
import { put, readJson } from '../../../../test/stand-ins/state.ts';
import { lookUp } from './stand-in-catalogue.ts';

function symlink(to, link) {
  fs.mkdirSync(path.dirname(link), { recursive: true });
  fs.rmSync(link, { force: true });
  fs.symlinkSync(to, link);
}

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
    if (type === 'cask') return this.caskVersion(name) !== undefined;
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

  /** The version that `opt` leads to. */
  version(name) {
    const link = this.at('opt', name);
    return fs.existsSync(link) ? path.basename(fs.readlinkSync(link)) : undefined;
  }

  caskVersion(name) {
    return this.#list('Caskroom', name, '.metadata').find((each) => /^\d/.test(each));
  }

  /** An outdated dependency is upgraded on the way, and its old keg stays. */
  pour(name, requested = true, version = '1.0') {
    const formula = lookUp('formula', name);
    const { aliases = [], needs = [], tap = 'homebrew/core', kegOnly, unlinkable } = formula;
    for (const need of needs) {
      if ((this.version(need) ?? '') < '1.0')
        this.pour(need, this.receipt(need).installed_on_request ?? false);
    }
    const receipt = {
      installed_on_request: requested,
      aliases,
      runtime_dependencies: needs.map((full_name) => ({ full_name })),
      source: { tap },
    };
    const keg = this.at('Cellar', name, version);
    put(`${keg}/INSTALL_RECEIPT.json`, JSON.stringify(receipt));
    put(`${keg}/.brew/${name}.rb`, kegOnly ? '  keg_only "it clashes"\n' : '');
    this.link(name, { optOnly: kegOnly || unlinkable });
  }

  /** By default, the newest keg. */
  link(name, { optOnly = false, version = this.#list('Cellar', name).at(-1) } = {}) {
    const keg = this.at('Cellar', name, version);
    const opts = [name, ...(lookUp('formula', name)?.aliases ?? [])].map((each) => `opt/${each}`);
    for (const link of optOnly ? opts : [...opts, `var/homebrew/linked/${name}`])
      symlink(path.relative(path.dirname(this.at(link)), keg), this.at(link));
  }

  unlink(name) {
    fs.rmSync(this.at('var/homebrew/linked', name), { force: true });
  }

  /** Where a cask's apps go. */
  apps(name) {
    const { app, helper } = lookUp('cask', name);
    return [app, helper].flatMap((each) => (each ? this.app(each) : []));
  }

  /** What brew writes before it moves anything, and from then on takes for an installed cask. */
  begin(name, version = '1.0') {
    put(
      this.at('Caskroom', name, `.metadata/${version}/20260101120000.000/Casks/${name}.json`),
      '{}',
    );
  }

  stage(name, version = '1.0') {
    const { needs = [], tap = 'homebrew/cask' } = lookUp('cask', name);
    for (const need of needs) if (!this.has('formula', need)) this.pour(need, false);
    this.begin(name, version);
    for (const app of this.apps(name)) {
      if (!fs.existsSync(app)) put(path.join(app, 'Contents/app'), 'brew');
      symlink(app, this.at('Caskroom', name, version, 'staged', path.basename(app)));
    }
    const receipt = {
      installed_on_request: true,
      runtime_dependencies: { formula: needs.map((full_name) => ({ full_name })) },
      source: { tap },
      uninstall_artifacts: this.apps(name).map((app) => ({
        app: [`staged/${path.basename(app)}`],
      })),
    };
    put(this.at('Caskroom', name, '.metadata/INSTALL_RECEIPT.json'), JSON.stringify(receipt));
  }

  remove(type, name) {
    const { aliases = [] } = lookUp(type, name);
    const paths =
      type === 'cask'
        ? [this.at('Caskroom', name), ...this.apps(name)]
        : [...[name, ...aliases].map((link) => this.at('opt', link)), this.at('Cellar', name)];
    if (type === 'formula') this.unlink(name);
    for (const each of paths) fs.rmSync(each, { recursive: true, force: true });
  }

  #list(...parts) {
    return fs.existsSync(this.at(...parts)) ? fs.readdirSync(this.at(...parts)).sort() : [];
  }
}
