import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { World } from './world.ts';

export const REAL_BREW = process.env.NIWA_REAL_BREW;
export const TAP = 'niwa-test/tools';

/** A scratch machine with the real Homebrew, and a tap of its own, so that it needs no network. */
export class BrewWorld extends World {
  source = `${this.folder}/tap`;
  #download: string;

  constructor() {
    super();
    const prefix = path.resolve(REAL_BREW, '../..');
    // brew looks on PATH for a Ruby, if it has none of its own.
    this.program('brew', `PATH='${process.env.PATH}' exec '${REAL_BREW}' "$@"`);
    Object.assign(this.env, {
      LANG: 'C.UTF-8',
      HOMEBREW_PREFIX: prefix,
      HOMEBREW_CASK_OPTS: `--appdir=${this.brew.app('')}`,
      HOMEBREW_NO_ANALYTICS: '1',
      HOMEBREW_NO_AUTO_UPDATE: '1',
      HOMEBREW_NO_INSTALL_FROM_API: '1',
    });
    this.write(`${this.folder}/payload/tool`, '#!/bin/sh\necho works\n', 0o755);
    for (const app of ['One', 'Two']) this.write(`${this.folder}/payload/${app}.app/app`, app);
    const archive = `${this.folder}/payload.tar.gz`;
    this.run('tar', '-C', this.folder, '-czf', archive, 'payload');
    const sha256 = createHash('sha256').update(fs.readFileSync(archive)).digest('hex');
    this.#download = `url "file://${archive}"\nsha256 "${sha256}"`;

    // Without its API, brew would clone its own two taps if it found none.
    const taps = `${fs.realpathSync(REAL_BREW)}/../../Library/Taps`;
    const lent = ['core/Formula', 'cask/Casks']
      .map((each) => path.resolve(taps, `homebrew/homebrew-${each}`))
      .filter((folder) => !fs.existsSync(path.dirname(folder)));
    for (const folder of lent) {
      fs.mkdirSync(folder, { recursive: true });
      this.#commitIn(path.dirname(folder));
    }
    onTestFinished(() => {
      for (const folder of [...lent.map(path.dirname), path.resolve(taps, 'niwa-test')])
        fs.rmSync(folder, { recursive: true, force: true });
      for (const folder of 'Cellar Caskroom bin opt var/homebrew/linked var/homebrew/pinned var/homebrew/pinned_casks'.split(
        ' ',
      )) {
        const names = this.has(`${prefix}/${folder}`) ? fs.readdirSync(`${prefix}/${folder}`) : [];
        for (const name of names.filter((each) => each.startsWith('niwa-')))
          fs.rmSync(`${prefix}/${folder}/${name}`, { recursive: true });
      }
    });
  }

  run(program, ...args) {
    const run = spawnSync(program, args, { env: this.env, cwd: this.home, encoding: 'utf8' });
    expect(run.status, run.stderr).toBe(0);
    return run.stdout;
  }

  /** Every package's name starts with `niwa-`, by which it is cleared away afterwards. */
  formula(name, more = '', version = '1.0') {
    const className = `Niwa${name[0].toUpperCase()}${name.slice(1).replace('@', 'AT')}`;
    const install = `def install = bin.install("tool" => "niwa-${name.split('@')[0]}")`;
    this.write(
      `${this.source}/Formula/niwa-${name}.rb`,
      `class ${className} < Formula\n${this.#download}\nversion "${version}"\n${more}\n${install}\nend\n`,
    );
  }

  /** A formula with a bottle, without which brew upgrades no dependent. Its program prints its version. */
  bottled(name, more, version) {
    const keg = `${this.folder}/kegs/niwa-${name}/${version}`;
    const bottle = `${this.folder}/niwa-${name}-${version}.all.bottle.tar.gz`;
    this.formula(name, more, version);
    this.write(`${keg}/.brew/niwa-${name}.rb`, this.read(`${this.source}/Formula/niwa-${name}.rb`));
    this.write(`${keg}/bin/niwa-${name}`, `#!/bin/sh\necho ${version}\n`, 0o755);
    // brew notes no dependencies in a receipt that does not say which brew wrote it.
    const receipt = { homebrew_version: '6.0.0', source: { spec: 'stable' } };
    this.write(`${keg}/INSTALL_RECEIPT.json`, JSON.stringify(receipt));
    this.run('tar', '-C', `${this.folder}/kegs`, '-czf', bottle, `niwa-${name}/${version}`);
    const sha256 = createHash('sha256').update(fs.readFileSync(bottle)).digest('hex');
    const source = `root_url "file://${this.folder}"\nsha256 cellar: :any_skip_relocation, all: "${sha256}"`;
    this.formula(name, `bottle do\n${source}\nend\n${more}`, version);
  }

  cask(name, more, version = '1.0') {
    this.write(
      `${this.source}/Casks/niwa-${name}.rb`,
      `cask "niwa-${name}" do\nversion "${version}"\n${this.#download}\n${more}\nend\n`,
    );
  }

  /** Commits the tap, updates brew's clone if there is one, and gives the line that declares it. */
  publish() {
    this.#commitIn(this.source);
    const clone = path.resolve(
      fs.realpathSync(REAL_BREW),
      '../../Library/Taps/niwa-test/homebrew-tools',
    );
    if (this.has(clone)) this.run('git', '-C', clone, 'pull', '-q');
    return `niwa.brew.tap("${TAP}", { url = "${this.source}", trusted = true })`;
  }

  #commitIn(folder) {
    const git = ['-C', folder, '-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-q', '--allow-empty', '-m', 'change'],
    ])
      this.run('git', ...git, ...args);
  }
}
