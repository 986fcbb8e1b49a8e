import { lockOf, type Pinning, pinOf, withPin } from '@niwa/kind';
import type { Asset, ReleasePin } from '@niwa/lockfile';
import { type Declaration, type Machine, NiwaError, type Writer } from '@niwa/model';
import { GitHub, GitHubError, type Release } from '../github/client.ts';
import { withScratch } from '../programs/scratch.ts';
import { PLATFORMS, pickAssets } from './assets.ts';
import { repoOf } from './binary.ts';
import { RELEASE, type Spec } from './spec.ts';

export function pinFor(machine: Machine, key: string): ReleasePin | undefined {
  return pinOf(lockOf(machine).github_release, repoOf(key));
}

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
    withScratch(machine, writer, `${machine.paths.cache}/download`, async (folder) => {
      await github.download(repo, tag, name, `${folder}/asset`, { writer });
      return machine.files.digest(`${folder}/asset`);
    });

  const assets: Record<string, Asset> = {};
  for (const platform of PLATFORMS) {
    try {
      const name = assetFor(release, declaration, platform);
      if (name)
        assets[platform] = Object.values(assets).find((each) => each.name === name) ?? {
          name,
          sha256: await hashOf(name),
        };
    } catch (error) {
      // A choice that only another kind of machine faces can wait for that machine.
      if (platform === platformOf(machine) || error instanceof GitHubError) throw error;
    }
  }
  const [first] = Object.values(assets);
  if (!first || !assets[platformOf(machine)]) throw noAsset(repo, tag, platformOf(machine), assets);
  return { version: tag.replace(/^v+/, ''), sha256: first.sha256, tag, assets };
}

export function releasePinning(machine: Machine): Pinning<Spec> {
  return {
    table: RELEASE,
    nameOf: ({ key }) => repoOf(key),
    isPinned: (lock, { key }) => !!pinOf(lock.github_release, repoOf(key)),
    async repin(lock, declaration, writer) {
      const pin = await pinRelease(machine, writer, declaration);
      return { lock: withPin(lock, RELEASE, repoOf(declaration.key), pin) };
    },
  };
}
