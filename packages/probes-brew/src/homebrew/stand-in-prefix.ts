import fs from 'node:fs';
import path from 'node:path';
import { put, readJson } from '../../../../test/stand-ins/state.ts';
import { lookUp } from './stand-in-catalogue.ts';

function symlink(to, link) {
  fs.mkdirSync(path.dirname(link), { recursive: true });
  fs.rmSync(link, { force: true });
  fs.symlinkSync(to, link);
}

function putProgram(file) {
  put(file, '');
  fs.chmodSync(file, 0o755);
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
    const { versioned, program } = formula;
    const [family] = name.split('@');
    const isFirstOfFamily =
      versioned &&
      !lookUp('formula', family)?.kegOnly &&
      !this.installed('formula').some((other) => other.split('@')[0] === family);
    for (const need of needs) {
      if ((this.version(need) ?? '') < '1.0')
        this.pour(need, this.receipt(need).installed_on_request ?? false);
    }
    const receipt = {
      installed_on_request: requested,
      aliases,
      runtime_dependencies: needs.map((full_name) => ({
        full_name,
        pkg_version: this.version(full_name),
      })),
      source: { tap },
    };
    const keg = this.at('Cellar', name, version);
    put(`${keg}/INSTALL_RECEIPT.json`, JSON.stringify(receipt));
    const reason = versioned ? ':versioned_formula' : '"it clashes"';
    put(`${keg}/.brew/${name}.rb`, kegOnly ? `  keg_only ${reason}\n` : '');
    if (program) putProgram(`${keg}/bin/${program}`);
    this.link(name, { optOnly: (kegOnly && !isFirstOfFamily) || unlinkable });
  }

  /** By default, the newest keg. */
  link(name, { optOnly = false, version = this.#list('Cellar', name).at(-1) } = {}) {
    const keg = this.at('Cellar', name, version);
    const opts = [name, ...(lookUp('formula', name)?.aliases ?? [])].map((each) => `opt/${each}`);
    for (const link of optOnly ? opts : [...opts, `var/homebrew/linked/${name}`])
      symlink(path.relative(path.dirname(this.at(link)), keg), this.at(link));
    const program = lookUp('formula', name)?.program;
    if (program && !optOnly)
      symlink(`../Cellar/${name}/${version}/bin/${program}`, this.at('bin', program));
  }

  isLinked(name) {
    return fs.existsSync(this.at('var/homebrew/linked', name));
  }

  unlink(name) {
    const program = lookUp('formula', name)?.program;
    if (program && this.isLinked(name)) fs.rmSync(this.at('bin', program), { force: true });
    fs.rmSync(this.at('var/homebrew/linked', name), { force: true });
  }

  /** Where a cask's apps go. */
  apps(name) {
    const { app, helper } = lookUp('cask', name);
    return [app, helper].flatMap((each) => (each ? this.app(each) : []));
  }

  /** What brew writes before it moves anything, and from then on takes for an installed cask. */
  begin(name, version = '1.0', stamp = '20260101120000.000') {
    put(this.at('Caskroom', name, `.metadata/${version}/${stamp}/Casks/${name}.json`), '{}');
  }

  /** A cask's stanzas as its receipt has them, or with `targets` as `brew info` does. */
  stanzas(name, { targets = false } = {}) {
    const { pkg, deletes, program } = lookUp('cask', name);
    if (pkg) {
      const uninstall = [{ pkgutil: pkg === true ? undefined : pkg, delete: deletes }];
      return [{ uninstall }, ...(targets ? [{ pkg: ['Install.pkg'] }] : [])];
    }
    const stanza = (type, source, target) => ({ [type]: [source], ...(targets && { target }) });
    const apps = this.apps(name);
    return [
      ...apps.map((app) => stanza('app', `staged/${path.basename(app)}`, app)),
      ...(program ? [stanza('binary', `${apps[0]}/${program}`, this.at('bin', program))] : []),
    ];
  }

  /** What a `pkg` installer leaves: its app, over any that was there, and macOS's record of that. */
  runInstaller(name) {
    const { app, pkg } = lookUp('cask', name);
    put(this.app(`${app}/Contents/app`), 'brew');
    if (pkg !== true)
      put(path.join(this.#env.STAND_INS, 'pkgutil', pkg), `${app}\n${app}/Contents\n`);
  }

  stage(name, version = '1.0') {
    const { needs = [], tap = 'homebrew/cask', pkg, program } = lookUp('cask', name);
    for (const need of needs) if (!this.has('formula', need)) this.pour(need, false);
    this.begin(name, version);
    if (pkg) this.runInstaller(name);
    for (const app of pkg ? [] : this.apps(name)) {
      if (!fs.existsSync(app)) {
        put(path.join(app, 'Contents/app'), 'brew');
        if (program) putProgram(`${app}/${program}`);
      }
      symlink(app, this.at('Caskroom', name, version, 'staged', path.basename(app)));
      if (program) symlink(`${app}/${program}`, this.at('bin', program));
    }
    const receipt = {
      installed_on_request: true,
      runtime_dependencies: { formula: needs.map((full_name) => ({ full_name })) },
      source: { tap, version },
      uninstall_artifacts: this.stanzas(name),
    };
    put(this.at('Caskroom', name, '.metadata/INSTALL_RECEIPT.json'), JSON.stringify(receipt));
  }

  /** An upgrade up to where the new app is to move in: the old one is back in the Caskroom, and its folder is empty. */
  halfUpgrade(name, version) {
    const [old, room] = [this.caskVersion(name), this.at('Caskroom', name)];
    for (const app of this.apps(name)) {
      const staged = `staged/${path.basename(app)}`;
      fs.rmSync(`${room}/${old}/${staged}`);
      fs.renameSync(app, `${room}/${old}/${staged}`);
      fs.mkdirSync(app);
      put(`${room}/${version}/${staged}/Contents/app`, 'brew');
    }
    for (const folder of [room, `${room}/.metadata`])
      fs.renameSync(`${folder}/${old}`, `${folder}/${old}.upgrading`);
    this.begin(name, version, '20260202120000.000');
  }

  remove(type, name) {
    const { aliases = [], program } = lookUp(type, name);
    const paths =
      type === 'cask'
        ? [
            ...(program ? [this.at('bin', program)] : []),
            this.at('Caskroom', name),
            ...this.apps(name),
          ]
        : [...[name, ...aliases].map((link) => this.at('opt', link)), this.at('Cellar', name)];
    if (type === 'formula') this.unlink(name);
    for (const each of paths) fs.rmSync(each, { recursive: true, force: true });
  }

  #list(...parts) {
    return fs.existsSync(this.at(...parts)) ? fs.readdirSync(this.at(...parts)).sort() : [];
  }
}
