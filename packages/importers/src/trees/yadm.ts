// A repository whose work tree is the home folder: yadm's, or a bare one behind an alias of git.
import { type Dotfile, type Placed, unreadable } from '@niwa/kind/importing';
import { allOf, type Machine } from '@niwa/model';
import { attemptOr, glance, normalised, type Part, type Reading } from '../reading.ts';
import { isForeign, orListed, readAs } from '../single-files.ts';
import { type Alternate, alternatesOf } from './alternates.ts';
import { asItStands } from './as-it-stands.ts';
import { GITLINK, objectsIn, type Tracked, trackedIn } from './git.ts';
import { isDotfile } from './home-names.ts';
import { cloned, submodulesIn } from './submodules.ts';
import { modeLike, type Tree } from './tree.ts';

const LINK = '120000';
const OWN = /^(\.config\/yadm|\.yadm|\.local\/share\/yadm)\//;
const OF_THE_REPO = /^(\.github\/|\.git(modules|attributes)$|(README|LICENSE|COPYING)[^/]*$)/;
const SCRIPT = /^((\.config\/yadm|\.yadm)\/bootstrap(\.d\/.*)?|\.macos|\.osx)$/;

/** The git folder at or in a path, unless that is a checkout's. */
export function bareRepository({ files }: Machine, path: string): string | undefined {
  return [path, `${path}/repo.git`].find((folder) =>
    ['HEAD', 'objects', 'refs'].every((name) => files.stat(`${folder}/${name}`)),
  );
}

/** A plain clone of such a repository shows it by yadm's own folder. */
export function isYadmCheckout({ files }: Machine, path: string): boolean {
  const has = (name: string): boolean => files.stat(`${path}/${name}`) !== undefined;
  return (
    has('.git') &&
    (has('.config/yadm') ||
      has('.yadm') ||
      files.list(path).some(({ name }) => name.includes('##')))
  );
}

function dotfileOf(
  machine: Machine,
  place: Placed,
  { mode }: Tracked,
  alternate: Alternate,
  kept?: Uint8Array,
): Dotfile {
  const { files } = machine;
  const { unasked, isTemplate } = alternate;
  if (place.when === false) {
    return unasked
      ? {
          ...place,
          when: true,
          type: 'left',
          reason: `it is not in use here, and niwa cannot ask for ${unasked}`,
        }
      : {
          ...place,
          when: true,
          type: 'needless',
          reason: 'yadm does not use it on a Mac or on Linux',
        };
  }
  const caveat =
    unasked && `it is in use here, and is carried whatever a machine's ${unasked.split('.')[0]}`;
  const stat = files.stat(place.from);
  if (stat ? stat.type === 'link' : mode === LINK) {
    const to = kept ? Buffer.from(kept).toString() : files.readLink(place.from);
    return { ...place, caveat, type: 'link', to };
  }
  if (!kept && stat?.type !== 'file')
    return { ...place, type: 'left', reason: 'it is no file now' };
  // yadm keeps these two folders private, as git cannot.
  const isPrivate = /^~\/\.(ssh|gnupg)\//.test(place.target);
  const bits = stat?.mode ?? Number.parseInt(mode, 8) & (isPrivate ? 0o700 : 0o777);
  const file = { ...place, caveat, mode: modeLike(bits, (bits & 0o100) > 0) };
  if (!isTemplate) return { ...file, type: 'file', content: kept };
  const template = kept ? Buffer.from(kept).toString() : glance(machine, place.from);
  return asItStands(
    machine,
    file,
    "it is a template of yadm's",
    /\benv\.|\{%-? *include|<%/.test(template),
  );
}

/** Each tracked file as it stands in the work tree, or as it was committed if it is not there. */
export async function readYadm(reading: Reading, path: string, isSure: boolean): Promise<Tree> {
  const { machine } = reading;
  const { files, paths } = machine;
  const bare = bareRepository(machine, path);
  const [repository, work] = bare ? [bare, paths.home] : [`${path}/.git`, path];
  const tracked = await trackedIn(machine, repository);
  const file = machine.abbreviate(path);
  if (typeof tracked === 'string')
    throw unreadable(
      { file },
      `git cannot list its files: ${tracked}`,
      'Name a repository that has a commit.',
    );
  if (!isSure && !tracked.some((each) => isDotfile(each.path.split('/')[0] ?? '')))
    throw unreadable(
      { file },
      'it is a repository with no dotfiles at its top',
      'If it is of your home folder, add `--from yadm`.',
    );

  const isMissing = (each: Tracked): boolean =>
    each.mode !== GITLINK && !files.stat(`${work}/${each.path}`);
  const objects = await objectsIn(
    machine,
    repository,
    tracked.filter(isMissing).map(({ object }) => object),
  );
  const keptOf = (each: Tracked): Uint8Array | undefined =>
    isMissing(each) ? objects.get(each.object) : undefined;
  const textOf = (each: Tracked): string => {
    const kept = keptOf(each);
    return kept
      ? normalised(Buffer.from(kept).toString())
      : glance(machine, `${work}/${each.path}`);
  };
  const modules = tracked.find((each) => each.path === '.gitmodules');
  const submodules = submodulesIn(modules ? textOf(modules) : '', work, tracked);
  const alternates = alternatesOf(
    tracked.map((each) => each.path),
    (source, target) =>
      files.realPath(`${paths.home}/${target}`) === files.realPath(`${paths.home}/${source}`),
  );

  const parts: Part[] = [];
  const dotfiles = tracked.flatMap((each): Dotfile | Dotfile[] => {
    const from = `${work}/${each.path}`;
    const alternate = alternates.get(each.path);
    if (!alternate) return [];
    const { target, when, isTemplate } = alternate;
    const place = { from, target: `~/${target}`, when };
    const type = /(^|\/)\.?Brewfile$/.test(target) ? 'brewfile' : SCRIPT.test(target) && 'script';
    const isRead =
      type && when !== false && !isTemplate && each.mode !== LINK && !isForeign(textOf(each));
    if (isRead) {
      const found = orListed(reading, from, () => readAs(reading, type, from, textOf(each)));
      parts.push({
        path: from,
        type,
        findings: found.map((line) => ({ ...line, when: allOf(when, line.when ?? true) })),
      });
    }
    if (OWN.test(target)) {
      if (isRead) return [];
      return /\/(config|encrypt)$/.test(target)
        ? { ...place, type: 'needless', reason: "it is yadm's own" }
        : {
            ...place,
            type: 'left',
            reason: /archive|gpg$/.test(target)
              ? 'it is encrypted'
              : "it is one of yadm's hooks or helpers",
          };
    }
    if (OF_THE_REPO.test(target))
      return { ...place, type: 'needless', reason: "it is the repository's own" };
    const submodule = submodules.get(from);
    if (submodule) return cloned(place, submodule);
    return attemptOr(
      () => dotfileOf(machine, place, each, alternate, keptOf(each)),
      (reason) => ({ ...place, type: 'left', reason }),
    );
  });
  return { dotfiles, parts };
}
