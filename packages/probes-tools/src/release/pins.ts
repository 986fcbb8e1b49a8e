import { isDeepStrictEqual } from 'node:util';
import { lockOf, type Pinning, pinOf, withPin } from '@niwa/kind';
import type { Asset, ReleasePin } from '@niwa/lockfile';
import { type Declaration, type Machine, NiwaError, type Writer } from '@niwa/model';
import { GitHub, GitHubError, type Release } from '../github/client.ts';
import { withScratch } from '../programs/scratch.ts';
import { refuseWebPage } from '../programs/sniff.ts';
import { PLATFORMS, pickAssets } from './assets.ts';
import { binOf, repoOf } from './binary.ts';
import { RELEASE, type Spec } from './spec.ts';
import { fetchAsset, programIn, type UnpackedAsset } from './unpack.ts';

export function pinFor(machine: Machine, key: string): ReleasePin | undefined {
  return pinOf(lockOf(machine).github_release, repoOf(key));
}

const scratchOf = ({ paths }: Machine): string => `${paths.cache}/download`;

function platformOf({ platform, arch }: Machine): string {
  return `${platform}-${arch.replace('x86_64', 'x64')}`;
}

/** The hash that this machine's download must have. A pin of niwa 0.1 has just one for all. */
export function hashFor(machine: Machine, { assets, sha256 }: ReleasePin): string | undefined {
  return assets ? assets[platformOf(machine)]?.sha256 : sha256;
}

function assetFor(
  { tag_name, assets }: Release,
  { key, spec }: Declaration<Spec>,
  platform: string,
): string | undefined {
  const names = assets.map(({ name }) => name);
  const [name, ...others] = pickAssets(names, platform, spec.asset);
  if (others.length === 0) return name;
  throw new NiwaError('machine', {
    message: `${repoOf(key)} ${tag_name} has several assets that could be the one for ${platform}`,
    output: [name, ...others].join('\n'),
    remedy:
      'Choose with a pattern such as asset = "name-*", in which * stands for the platform too.',
  });
}

function noAsset(
  key: string,
  tag: string,
  platform: string,
  pin?: ReleasePin['assets'],
): NiwaError {
  const intel = platform === 'darwin-arm64' ? pin?.['darwin-x64']?.name : undefined;
  return new NiwaError('machine', {
    message: `${key} ${tag} has no asset for ${platform}`,
    remedy: intel
      ? `To run Intel's under Rosetta, give asset = "${intel.replace(tag.replace(/^v+/, ''), '*')}" and run \`niwa update\`.`
      : 'If there is one under an unusual name, give it as "asset" and run `niwa update`.',
  });
}

/** The release that a pin stands for. One with no tag is tried with a `v` and then without. */
export function pinnedRelease(
  github: GitHub,
  repo: string,
  { tag, version }: ReleasePin,
): Promise<Release> {
  return github.release(repo, tag ?? `v${version}`).catch((error) => {
    if (tag === undefined && error instanceof GitHubError && error.status === 'gone')
      return github.release(repo, version);
    throw error;
  });
}

/** What to download for a pin. A pin that lists its assets needs no call of the API. */
export async function locateAsset(
  machine: Machine,
  declaration: Declaration<Spec>,
  pin: ReleasePin,
): Promise<Asset & { tag: string }> {
  const [repo, platform] = [repoOf(declaration.key), platformOf(machine)];
  const listed = pin.assets?.[platform];
  if (listed && pin.tag) return { ...listed, tag: pin.tag };
  if (pin.assets && !listed) throw noAsset(repo, pin.tag ?? pin.version, platform, pin.assets);

  const release = await pinnedRelease(new GitHub(machine), repo, pin);
  // niwa 0.1 chose among equals in its own way, and its one hash says which it took.
  const hashed = release.assets.find(
    ({ name, digest }) =>
      digest === `sha256:${pin.sha256}` && pickAssets([name], platform).length > 0,
  );
  const name = listed?.name ?? hashed?.name ?? assetFor(release, declaration, platform);
  if (!name) throw noAsset(repo, release.tag_name, platform);
  return { name, sha256: listed?.sha256 ?? pin.sha256, tag: release.tag_name };
}

/** Pins the latest release for every platform that it serves, so that one lock suits every machine. */
async function pinRelease(
  machine: Machine,
  writer: Writer,
  declaration: Declaration<Spec>,
): Promise<ReleasePin> {
  const repo = repoOf(declaration.key);
  const github = new GitHub(machine);
  const release = await github.release(repo);
  const tag = release.tag_name;

  const hashOf = async (name: string): Promise<string> =>
    /^sha256:([0-9a-f]{64})$/.exec(
      release.assets.find((asset) => asset.name === name)?.digest ?? '',
    )?.[1] ??
    // Older uploads have no digest.
    withScratch(machine, writer, scratchOf(machine), async (folder) => {
      await github.download(repo, tag, name, `${folder}/asset`, { writer });
      refuseWebPage(machine, `${folder}/asset`, name);
      return machine.files.digest(`${folder}/asset`);
    });

  const assets: Record<string, Asset> = {};
  for (const platform of PLATFORMS) {
    let name: string | undefined;
    try {
      name = assetFor(release, declaration, platform);
    } catch (error) {
      // A choice that only another kind of machine faces can wait for that machine.
      if (platform === platformOf(machine)) throw error;
    }
    if (name)
      assets[platform] = Object.values(assets).find((each) => each.name === name) ?? {
        name,
        sha256: await hashOf(name),
      };
  }
  const [first] = Object.values(assets);
  if (!first || !assets[platformOf(machine)]) throw noAsset(repo, tag, platformOf(machine), assets);
  return { version: tag.replace(/^v+/, ''), sha256: first.sha256, tag, assets };
}

/** Other machines get a new pin, so its asset for this one is downloaded and unpacked first. */
async function tryAsset(
  machine: Machine,
  writer: Writer,
  declaration: Declaration<Spec>,
  pin: ReleasePin,
): Promise<UnpackedAsset> {
  const wanted = {
    repo: repoOf(declaration.key),
    ...(await locateAsset(machine, declaration, pin)),
  };
  const wrongHash = (digest: string): NiwaError =>
    new NiwaError('machine', {
      message: `${wanted.name} has the wrong hash: its sha256 is ${digest}, and GitHub lists ${wanted.sha256}`,
      remedy: 'Check the network, then try again.',
    });
  return withScratch(machine, writer, scratchOf(machine), (folder) =>
    fetchAsset(machine, { writer }, wanted, folder, wrongHash),
  );
}

export function releasePinning(machine: Machine): Pinning<Spec> {
  /** The pins that an update has made, so that the programs in `also` ask and download no more. */
  const made = new WeakMap<ReleasePin, { asset?: UnpackedAsset }>();
  return {
    table: RELEASE,
    nameOf: ({ key }) => repoOf(key),
    isPinned: (lock, { key }) => !!pinOf(lock.github_release, repoOf(key)),
    async repin(lock, declaration, writer) {
      const { key } = declaration;
      const before = pinOf(lock.github_release, repoOf(key));
      const pin =
        before && made.has(before) ? before : await pinRelease(machine, writer, declaration);
      if (!made.has(pin)) {
        const isNew = !isDeepStrictEqual(pin, before);
        made.set(pin, isNew ? { asset: await tryAsset(machine, writer, declaration, pin) } : {});
      }
      const { asset } = made.get(pin) ?? {};
      if (asset) programIn(asset, binOf(key, declaration));
      return { lock: withPin(lock, RELEASE, repoOf(key), pin) };
    },
  };
}
