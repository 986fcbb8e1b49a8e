import { execFileSync, fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { put } from '../stand-ins/state.ts';
import { realProgram, World } from './world.ts';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** GitHub and the npm registry, on loopback. Shared modules are real git repositories on the disk. */
export class Upstream {
  #world = new World();
  root = `${this.#world.folder}/served`;
  url = '';

  static async start() {
    const upstream = new Upstream();
    fs.mkdirSync(upstream.root);
    const server = fork(new URL('upstream-server.mjs', import.meta.url), [upstream.root], {
      execArgv: [],
    });
    onTestFinished(() => void server.kill());
    upstream.url = `http://127.0.0.1:${(await once(server, 'message'))[0]}`;
    return upstream;
  }

  /** A new machine that knows no other upstream. */
  world() {
    const world = new World();
    Object.assign(world.env, {
      NIWA_ARCH: 'arm64',
      NIWA_GITHUB_API: this.url,
      NIWA_GITHUB_URL: this.url,
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `url.${this.root}/git/.insteadOf`,
      GIT_CONFIG_VALUE_0: `${this.url}/`,
    });
    world.write(
      '~/.npmrc',
      `registry=${this.url}/npm/\nprefix=~/.npm-global\naudit=false\nfund=false\nupdate-notifier=false\n`,
    );
    return world;
  }

  /** The real npm, as a program that any node could have brought. */
  get npm() {
    const file = `${this.root}/npm-program`;
    const cli = fs.realpathSync(realProgram('npm'));
    fs.writeFileSync(file, `#!/bin/sh\nexec '${process.execPath}' '${cli}' "$@"\n`, {
      mode: 0o755,
    });
    return file;
  }

  archive(name, files, ...flags) {
    const folder = fs.mkdtempSync(`${this.#world.folder}/pack-`);
    for (const [file, content] of Object.entries(files))
      this.#world.write(`${folder}/in/${file}`, content, 0o755);
    const top = [...new Set(Object.keys(files).map((file) => file.split('/')[0]))];
    const [program, ...args] = name.endsWith('.zip') ? ['zip', '-qr'] : ['tar', ...flags, '-caf'];
    execFileSync(program, [...args, `${folder}/${name}`, ...top], { cwd: `${folder}/in` });
    return fs.readFileSync(`${folder}/${name}`);
  }

  release(repo, tag, assets, { digests = true } = {}) {
    const listed = Object.entries(assets).map(([name, bytes]) => {
      put(`${this.root}/${repo}/releases/download/${tag}/${name}`, bytes);
      return { name, digest: digests ? `sha256:${sha256(bytes)}` : null };
    });
    for (const name of ['latest', `tags/${tag}`]) {
      put(
        `${this.root}/repos/${repo}/releases/${name}`,
        JSON.stringify({ tag_name: tag, assets: listed }),
      );
    }
  }

  publish(name, version, more = {}) {
    const tarball = this.archive('p.tgz', {
      'package/package.json': JSON.stringify({ name, version, ...more }),
    });
    const place = `tarballs/${name}/-/${name.split('/').at(-1)}-${version}.tgz`;
    put(`${this.root}/${place}`, tarball);
    const dist = { tarball: `${this.url}/${place}` };
    const file = `${this.root}/npm/${name}`;
    const earlier = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).versions : {};
    put(
      file,
      JSON.stringify({
        name,
        'dist-tags': { latest: version },
        versions: { ...earlier, [version]: { name, version, ...more, dist } },
      }),
    );
  }

  /** Commits these files to a shared module's main branch. */
  module(repo, files) {
    this.#world.repo = `${this.root}/git/${repo}.git`;
    for (const [file, text] of Object.entries(files)) this.#world.write(`@self/${file}`, text);
    this.#world.commit();
  }

  put(path, content) {
    put(`${this.root}/${path}`, content);
  }

  requests() {
    return fs.readFileSync(`${this.root}/requests`, 'utf8').trimEnd().split('\n');
  }
}
