// npm keeps no note of where a global package came from. But its cache has the registry's tarballs,
// so a package can be compared with the one of its name and version.
import path from 'node:path';
import { readText, sha256 } from '@niwa/files';
import type { Machine } from '@niwa/model';
import type { Npm } from './client.ts';
import { manifestIn, programsOf } from './folders.ts';

const TAR_SECONDS = 120;
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall'];

/** How npm's cache spreads a hash over folders. */
const spread = (hex: string): string => `${hex.slice(0, 2)}/${hex.slice(2, 4)}/${hex.slice(4)}`;

export class Provenance {
  readonly #machine: Machine;
  readonly #npm: Npm;
  #cache?: Promise<[keys: string | undefined, folder: string | undefined]>;

  constructor(machine: Machine, npm: Npm) {
    this.#machine = machine;
    this.#npm = npm;
  }

  /** Whether each file of the registry's package is there as it was published. */
  async isFromRegistry(root: string, key: string): Promise<boolean> {
    const folder = `${root}/${key}`;
    const manifest = manifestIn(this.#machine, folder);
    // npm renames a .gitignore, and an install script often puts a native program in place of a stub.
    const hasScript = INSTALL_SCRIPTS.some((name) => manifest?.scripts?.[name]);
    const stubs = hasScript ? [...programsOf(key, manifest).values()] : [];
    const excluded = ['.gitignore', '.npmignore', ...stubs.map((file) => path.normalize(file))];
    return this.#matches(
      root,
      key,
      excluded.map((file) => `--exclude=*/${file}`),
    );
  }

  /** Whether its package.json is the registry's, for a package whose other files may be lost or torn. */
  async hasRegistryManifest(root: string, key: string): Promise<boolean> {
    this.#cache = undefined;
    return this.#matches(root, key, [], (name) => name === 'package.json');
  }

  async #matches(
    root: string,
    key: string,
    flags: readonly string[],
    isWanted?: (name: string) => boolean,
  ): Promise<boolean> {
    const { files, query } = this.#machine;
    const tarball = await this.#tarballOf(
      key,
      manifestIn(this.#machine, `${root}/${key}`)?.version,
    );
    if (!tarball) return false;
    const tar = async (...args: string[]): Promise<string | undefined> => {
      const command = {
        program: 'tar',
        args: [...flags, ...args],
        env: { TAR_OPTIONS: undefined },
      };
      const { failure, stdout } = await query({ ...command, seconds: TAR_SECONDS, binary: true });
      return failure ? undefined : stdout;
    };
    // Each entry is in one top folder, which is usually called `package`.
    const inside = (entry: string): string => entry.slice(entry.indexOf('/') + 1);
    const entries = (await tar('-tf', tarball))
      ?.split('\n')
      .filter((entry) => /[^/]$/.test(entry) && (isWanted?.(inside(entry)) ?? true));
    const installed = (entries ?? []).map(
      (entry) => `${root}/${key}/${Buffer.from(inside(entry), 'latin1').toString()}`,
    );
    if (!entries?.length || installed.some((file) => files.follow(file)?.type !== 'file'))
      return false;
    const published = await tar('-xOf', tarball, ...(isWanted ? entries : []));
    return published === Buffer.concat(installed.map(files.read)).toString('latin1');
  }

  /** The cache's index names a file for each key by its SHA-256, and that gives the hash of the content. */
  async #tarballOf(key: string, version: string | undefined): Promise<string | undefined> {
    this.#cache ??= Promise.all([
      this.#npm.ask('cache', 'ls'),
      this.#npm.ask('config', 'get', 'cache'),
    ]);
    const [keys, folder] = await this.#cache;
    const ending = `/${key}/-/${path.basename(key)}-${version}.tgz`;
    const cached = keys
      ?.split('\n')
      .find((each) => each.includes(ending) && /:https?:\/\//.test(each));
    if (!cached || !folder) return undefined;
    const store = `${folder.trim()}/_cacache`;
    const index = readText(this.#machine.files, `${store}/index-v5/${spread(sha256(cached))}`);
    const [, algorithm, hash] =
      [...(index ?? '').matchAll(/"integrity":"(\w+)-([\w+/=]+)/g)].at(-1) ?? [];
    return (
      hash &&
      `${store}/content-v2/${algorithm}/${spread(Buffer.from(hash, 'base64').toString('hex'))}`
    );
  }
}
