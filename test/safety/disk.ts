import fs from 'node:fs';
import path from 'node:path';

/** A tree as plain data: a folder has `entries`, a link `to`, and a file `bytes`. */
export type Image = { mode?: number; entries?: Record<string, Image>; to?: string; bytes?: string };

/** Other programs write here, and see to their own syncs. */
const FOREIGN = /^(brew|stand-ins|root|home\/Library|home\/\.(config|local))(\/|$)/;
const NOT_IMAGED = /^(bin|cache|tmp|stand-ins\/calls\.jsonl)$/;

/** Follows a world's folder through a run, and says at any moment what a crash would leave of it. */
export class Disk {
  #root;
  /** By inode. Each is held open, so that its number is not given out again. */
  #nodes = new Map();

  constructor(root) {
    this.#root = root;
    const settle = (file) => {
      this.sync(file);
      if (fs.lstatSync(file).isDirectory()) for (const child of this.#children(file)) settle(child);
    };
    settle(root);
  }

  close() {
    for (const { descriptor } of this.#nodes.values()) fs.closeSync(descriptor);
  }

  /** A file's bytes become durable, or a folder's names. Neither does anything for the other. */
  sync(file) {
    const node = this.#node(file);
    if (node.isFolder) {
      node.names = this.#children(file).map((child) => [path.basename(child), this.#node(child)]);
    } else if (node.to === undefined) {
      node.bytes = fs.readFileSync(file, 'latin1');
    }
  }

  /** `bytes` and `names` say which of the two are lost where they were not synced. */
  image(
    lost: { bytes?: boolean; names?: boolean } = {},
    file = this.#root,
    node = this.#node(file),
  ): Image {
    if (node.to !== undefined) return { to: node.to };
    const mode = fs.fstatSync(node.descriptor).mode & 0o7777;
    if (!node.isFolder)
      return { mode, bytes: lost.bytes ? (node.bytes ?? '') : fs.readFileSync(file, 'latin1') };

    const isForeign = (name) => FOREIGN.test(`${file}/${name}`.slice(this.#root.length + 1));
    const live = this.#children(file).map((child) => [path.basename(child), this.#node(child)]);
    const names = lost.names
      ? [
          ...(node.names ?? []).filter(([name]) => !isForeign(name)),
          ...live.filter(([name]) => isForeign(name)),
        ]
      : live;
    const entries = names.map(([name, child]) => [
      name,
      this.image(isForeign(name) ? {} : lost, `${file}/${name}`, child),
    ]);
    return { mode, entries: Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))) };
  }

  #children(folder) {
    if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
    return fs
      .readdirSync(folder)
      .map((name) => `${folder}/${name}`)
      .filter((file) => !NOT_IMAGED.test(file.slice(this.#root.length + 1)));
  }

  #node(file) {
    const stat = fs.lstatSync(file);
    if (stat.isSymbolicLink()) return { to: fs.readlinkSync(file) };
    if (!this.#nodes.has(stat.ino)) {
      this.#nodes.set(stat.ino, {
        descriptor: fs.openSync(file, 'r'),
        isFolder: stat.isDirectory(),
      });
    }
    return this.#nodes.get(stat.ino);
  }
}

export function imageOf(root): Image {
  const disk = new Disk(root);
  const image = disk.image();
  disk.close();
  return image;
}

export function restore(root, { entries }: Image) {
  const build = (file, { mode, entries, to, bytes }: Image) => {
    if (to !== undefined) return fs.symlinkSync(to, file);
    if (entries) fs.mkdirSync(file);
    else fs.writeFileSync(file, bytes, 'latin1');
    for (const [name, child] of Object.entries(entries ?? {})) build(`${file}/${name}`, child);
    fs.chmodSync(file, mode);
  };
  for (const name of fs.readdirSync(root).filter((each) => !NOT_IMAGED.test(each))) {
    fs.rmSync(`${root}/${name}`, { recursive: true });
  }
  for (const [name, child] of Object.entries(entries)) build(`${root}/${name}`, child);
}
