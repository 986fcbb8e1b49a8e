import path from 'node:path';
import { ensureFolder, removeTree } from '@niwa/files';
import {
  type ApplyTools,
  type Change,
  type Declaration,
  type Machine,
  NiwaError,
  type PreparedChange,
} from '@niwa/model';
import { type Binary, binOf, repoOf } from './binary.ts';
import { locateAsset, pinFor } from './pins.ts';
import { keepTree, treeAround } from './trees.ts';
import { fetchAsset, programIn, type UnpackedAsset } from './unpack.ts';

interface FetchedRelease {
  readonly repo: string;
  readonly sha256: string;
  readonly asset: UnpackedAsset;
}

/** Gets the programs of one batch. Neighbours that are in one release share its download. */
export class ProgramSource {
  readonly #machine: Machine;
  readonly #tools: ApplyTools;
  readonly #scratch: string;
  #latest?: FetchedRelease;

  constructor(machine: Machine, tools: ApplyTools, scratch: string) {
    this.#machine = machine;
    this.#tools = tools;
    this.#scratch = scratch;
  }

  /** What the file in `~/.local/bin` is to be: a copy of the program, or a link to it in its tree. */
  async fileFor(change: PreparedChange<Binary>): Promise<Partial<Declaration>> {
    const [machine, tools] = [this.#machine, this.#tools];
    const { identity, key, declared, effect } = change;
    if (this.#latest?.repo !== repoOf(key)) this.#latest = await this.#fetch(change);
    const { sha256, asset } = this.#latest;

    const bin = binOf(key, declared);
    const program = programIn(asset, bin);
    const bytes = machine.files.digest(program);
    await tools.amend({ ...change, declared: { ...declared, bytes } }, effect);

    const tree = treeAround(machine, program, bin);
    if (!tree) return { spec: { mode: 0o755 }, bytes, content: { copyOf: program } };
    tools.writer.files.setMode(program, 0o755);
    const home = await keepTree(machine, tree, { identity, sha256 }, tools);
    return { spec: { to: path.join(home, path.relative(tree, program)) }, bytes: undefined };
  }

  async #fetch({ key, declared }: Change<Binary>): Promise<FetchedRelease> {
    const [machine, tools] = [this.#machine, this.#tools];
    const [repo, pin] = [repoOf(key), pinFor(machine, key)];
    if (!pin)
      throw new NiwaError('config', {
        message: 'it is not pinned in niwa.lock',
        remedy: `Run \`niwa update ${repo}\`.`,
      });
    const wanted = { repo, ...(await locateAsset(machine, declared, pin)) };
    const { name, sha256 } = wanted;
    const wrongHash = (digest: string): NiwaError =>
      new NiwaError('machine', {
        message: `${name} has the wrong hash: its sha256 is ${digest}, and the lock says ${sha256}`,
        remedy: pin.assets
          ? `It was replaced upstream or tampered with. If you trust it, run \`niwa update ${repo}\`.`
          : `This pin has one hash, perhaps for another processor. \`niwa update ${repo}\` pins them all.`,
      });
    // The release before it is done with.
    removeTree(machine.files, tools.writer.files, this.#scratch);
    ensureFolder(machine.files, tools.writer.files, this.#scratch, 0o700);
    const asset = await fetchAsset(machine, tools, wanted, this.#scratch, wrongHash);
    return { repo, sha256, asset };
  }
}
