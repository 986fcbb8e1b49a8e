import path from 'node:path';
import { filesBelow } from '@niwa/files';
import { type Machine, NiwaError, type Tools } from '@niwa/model';
import { GitHub } from '../github/client.ts';
import { extract } from '../programs/archives.ts';
import { refuseWebPage } from '../programs/sniff.ts';

/** One asset of one release, and the hash that it must have. */
export interface WantedAsset {
  readonly repo: string;
  readonly tag: string;
  readonly name: string;
  readonly sha256: string;
}

/** An asset that has been downloaded and unpacked. */
export interface UnpackedAsset {
  readonly name: string;
  /** The program, when the asset is only that. */
  readonly single?: string;
  /** Where an archive's files are. */
  readonly folder: string;
  readonly files: readonly string[];
  readonly runnable: readonly string[];
}

const PACKED = /\.(zip|tar\.\w+|t[gx]z|tbz2?|gz|xz|bz2)$/i;

/** Downloads an asset into an empty folder, and unpacks it there once its hash has been checked. */
export async function fetchAsset(
  machine: Machine,
  tools: Omit<Tools, 'archive'>,
  { repo, tag, name, sha256 }: WantedAsset,
  scratch: string,
  wrongHash: (digest: string) => NiwaError,
): Promise<UnpackedAsset> {
  const [download, folder] = [`${scratch}/asset`, `${scratch}/unpacked`];
  await new GitHub(machine).download(repo, tag, name, download, tools);
  refuseWebPage(machine, download, name);
  const digest = machine.files.digest(download);
  if (digest !== sha256) throw wrongHash(digest);
  const single = PACKED.test(name)
    ? await extract(machine, tools.writer, download, folder, name)
    : download;
  const files = filesBelow(machine.files, folder);
  const runnable = files.filter(
    (file) => (machine.files.stat(`${folder}/${file}`)?.mode ?? 0) & 0o100,
  );
  return { name, single, folder, files, runnable };
}

/** Where in an unpacked asset a program is. Throws if it has none of that name. */
export function programIn(asset: UnpackedAsset, bin: string): string {
  const { name, single, folder, files, runnable } = asset;
  if (single) return single;
  const named = (among: readonly string[]): string | undefined =>
    among.find((file) => path.basename(file) === bin);
  // Some archives name their one program after the platform, as in yq_darwin_arm64.
  const found =
    named(runnable) ??
    named(files) ??
    runnable.find((file) => name.startsWith(`${path.basename(file)}.`));
  if (found) return `${folder}/${found}`;
  throw new NiwaError('machine', {
    message: `${name} holds no file called ${bin}`,
    output: runnable.slice(0, 8).join('\n') || undefined,
    remedy: 'Give the name of its program as "bin".',
  });
}
