// Refuses a config of which a fresh clone would not load, or would have less or other bytes.
import { basename } from 'node:path';
import { isLitter } from '@niwa/files';
import { below, type Declaration, isMistake, type Machine, NiwaError } from '@niwa/model';
import { ConfigRepo } from '../git.ts';
import { refusal } from '../refusal.ts';
import { asCloned, type ClonedView } from './as-cloned.ts';
import { type Git, someOf } from './git-runner.ts';
import { overlookedRefusal } from './overlooked.ts';
import type { Load, Loaded, Prepared } from './prepare.ts';
import type { WorkTreeSnapshot } from './snapshot.ts';

type Subject = Pick<Prepared, 'found' | 'incoming' | 'loaded'> &
  Pick<WorkTreeSnapshot, 'altered' | 'overlooked'> & {
    /** The machine on which `loaded` was loaded. */
    readonly machine: Machine;
    /** Every file of a clone of the commit that is to be pushed. */
    readonly carried: readonly string[];
  };

/** The files that a config depends on without naming them. */
const LOCK_OR_SECRET = /^(niwa\.lock|secrets\/.*\.age)$/;

const declarationsOf = ({ resources }: Loaded): Declaration[] =>
  resources.flatMap(({ declarations }) => declarations);

export const sourcesOf = (loaded: Loaded): string[] => [
  ...new Set(declarationsOf(loaded).flatMap(({ source }) => source ?? [])),
];

function leftOut(git: Git, files: readonly string[], cause?: NiwaError): NiwaError {
  return new NiwaError('config', {
    message: `the config uses ${someOf([...new Set(files)])}, which a clone would lack: git leaves out what it ignores, and empty folders`,
    location: cause?.diagnostics[0]?.location,
    remedy: `Run \`git add --force\` on it in ${git.where}. To keep it to this machine, give it a line of its own under \`if niwa.exists("@self/…")\`.`,
  });
}

/** What a clone lacks and loads without: a file of a copied folder, a host file, the lock or a secret. */
function silentlyLacking({ loaded }: Subject, cloned: Loaded, view: ClonedView): string[] {
  const { files, paths } = view.machine;
  // Asking is what puts them among the hidden.
  files.stat(`${paths.config}/niwa.lock`);
  files.list(`${paths.config}/secrets`);
  const there = new Set(cloned.resources.map(({ identity }) => identity));
  const lacking = {
    ...loaded,
    resources: loaded.resources.filter(({ identity }) => !there.has(identity)),
  };
  const stillUsed = new Set(sourcesOf(cloned));
  const folders = sourcesOf(lacking).filter((source) => stillUsed.has(source));
  const hostFiles = new Set(
    declarationsOf(loaded).flatMap(({ unit, location }) => (unit?.host && location?.file) || []),
  );
  return view.hidden.filter(
    (path) =>
      LOCK_OR_SECRET.test(path) ||
      [...hostFiles].some((file) => below(path, file) !== undefined) ||
      (!isLitter(basename(path)) && folders.some((folder) => below(folder, path))),
  );
}

export async function refuseUnlikeClone(git: Git, load: Load, subject: Subject): Promise<void> {
  const { found, incoming, loaded, altered, overlooked } = subject;
  const view = asCloned(subject.machine, subject.carried);
  const cloned = await load(view.machine).catch((error) => {
    throw isMistake(error) && view.hidden.length > 0
      ? leftOut(git, view.hidden.slice(-1), error)
      : error;
  });
  const lacking = silentlyLacking(subject, cloned, view);
  if (lacking.length > 0) throw leftOut(git, lacking);

  const [sources, replaced] = [sourcesOf(loaded), new Set(incoming.map(({ file }) => file))];
  const isSource = (path: string): boolean =>
    sources.some((source) => below(source, path) !== undefined);
  const isUsed = (path: string): boolean =>
    !replaced.has(path) &&
    (view.used.has(path) ||
      LOCK_OR_SECRET.test(path) ||
      isSource(path) ||
      [...view.used].some((file) => below(path, file)));
  for (const [file, cause] of overlooked) {
    // Only of a source does the execute bit reach the machine.
    const matters = isUsed(file) && (cause !== 'core.fileMode' || isSource(file));
    const isInTheWay = replaced.has(file) && !cause.startsWith('core.');
    if (matters || isInTheWay) throw overlookedRefusal(git, file, cause);
  }
  for (const [file, attributes] of altered) {
    if (!isUsed(file)) continue;
    throw refusal(
      `a clone would get other bytes than ${file} has, because of its git attributes (${attributes.join(' ')})`,
      `Turn those off for it at the end of .gitattributes in ${git.where}, as \`/${file} -text -filter\` does. Or save it as git stores it.`,
    );
  }
  for (const { file, submoduleDiffers } of found.entries) {
    if (!submoduleDiffers || !isUsed(file)) continue;
    throw refusal(
      `the config uses the submodule ${file}, which differs from the commit that a clone would get`,
      `Commit and push what is in it, then \`git add ${file}\` in ${git.where}. Or take the repo's with \`git submodule update\`.`,
    );
  }
  const gaps = (await new ConfigRepo(git.machine).gaps()).filter(({ path }) => isUsed(path));
  if (gaps[0]) throw refusal(gaps[0].message, gaps[0].remedy);
}
