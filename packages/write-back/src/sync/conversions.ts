// Keeps line-ending conversion and filters from giving a clone other bytes than the work tree has.
import { ensureFolder } from '@niwa/files';
import { refusal } from '../refusal.ts';
import { type Git, nulJoined, nulSplit, someOf } from './git-runner.ts';

const CONVERTING = ['text', 'eol', 'filter', 'ident', 'working-tree-encoding'];

/** Runs git on the scratch index, for what it prints. */
export type OnIndex = (args: readonly string[], input?: string) => Promise<string>;

interface IndexedFile {
  readonly file: string;
  readonly mode: string;
  /** Its line endings in the index and in the work tree, as `git ls-files --eol` names them. */
  readonly stored: string;
  readonly saved: string;
}

/** The regular files of the index, less those whose edits git was told to overlook. */
async function indexedFiles(git: Git): Promise<IndexedFile[]> {
  const listing = await git.read(['ls-files', '-z', '-v', '--stage', '--eol']);
  return nulSplit(listing).flatMap((record) => {
    const [, mode, stored = '', saved = '', file = ''] =
      /^H (100\d+) [^\t]+\ti\/(\S*) +w\/(\S*) [^\t]*\t(.*)$/s.exec(record) ?? [];
    return mode ? { file, mode, stored, saved } : [];
  });
}

/** For each file that has any, its converting attributes, such as `text=auto`. */
async function attributesOf(
  git: Git,
  files: readonly string[],
  ownSettings = false,
): Promise<Map<string, string[]>> {
  const how = { input: nulJoined(files), ownSettings };
  const output = await git.read(['check-attr', '-z', '--stdin', ...CONVERTING], how);
  const found = new Map<string, string[]>();
  for (const [, file = '', name = '', value] of output.matchAll(
    /([^\0]*)\0([^\0]*)\0([^\0]*)\0/g,
  )) {
    if (value === 'unspecified' || value === 'unset') continue;
    found.set(file, [...(found.get(file) ?? []), value === 'set' ? name : `${name}=${value}`]);
  }
  return found;
}

const filterIn = (attributes: readonly string[] = []): string | undefined =>
  attributes.find((each) => each.startsWith('filter='));

/** A filter may encrypt, so it cannot be passed over, and a clone would not know to reverse it. */
async function refuseLocalFilters(git: Git, files: readonly string[]): Promise<void> {
  const [shared, own] = await Promise.all([
    attributesOf(git, files),
    attributesOf(git, files, true),
  ]);
  for (const [file, attributes] of own) {
    const filter = filterIn(attributes);
    if (!filter || filter === filterIn(shared.get(file))) continue;
    throw refusal(
      `${file} has ${filter} from this machine's git attributes, which a clone would lack`,
      `Give it ${filter} in the .gitattributes of ${git.where}, or -filter to do without.`,
    );
  }
}

/**
 * The files that git calls unchanged only because it converted their line endings, as it does under
 * `core.autocrlf`, and that must therefore be staged again.
 */
export async function convertedFiles(git: Git, changed: readonly string[]): Promise<string[]> {
  const differing = (await indexedFiles(git)).filter(
    ({ stored, saved }) => saved !== '' && stored !== saved,
  );
  const names = differing.map(({ file }) => file);
  if (names.length + changed.length === 0) return [];
  await refuseLocalFilters(git, [...names, ...changed]);
  const attributes = await attributesOf(git, names);
  const converted = differing.filter(({ file }) =>
    (attributes.get(file) ?? []).every((each) => /^(text|eol=lf)/.test(each)),
  );

  // Here the CRLF may be git's own work, which the other machines must not be sent unasked.
  const suspect = converted.filter(({ stored, saved }) => stored === 'lf' && saved === 'crlf');
  const setting = ['config', '--type=bool-or-str', 'core.autocrlf'];
  if (suspect.length > 0 && (await git.ask(setting, { ownSettings: true })).stdout === 'true\n') {
    throw refusal(
      `core.autocrlf has given ${someOf(suspect.map(({ file }) => file))} CRLF line endings here, where the repo has LF`,
      `Run \`git config core.autocrlf false\` in ${git.where}. Then save them with LF, or sync them as they are.`,
    );
  }
  return converted.map(({ file }) => file);
}

/** Those of these staged files that a checkout, made in `folder`, gives other bytes. */
async function changedByCheckout(
  { machine, writer }: Git,
  run: OnIndex,
  folder: string,
  names: readonly string[],
): Promise<string[]> {
  if (names.length === 0) return [];
  const { files, paths } = machine;
  ensureFolder(files, writer.files, folder, 0o700);
  await run(
    ['checkout-index', '--force', `--prefix=${folder}/`, '-z', '--stdin'],
    nulJoined(names),
  );
  return names.filter(
    (name) => files.digest(`${folder}/${name}`) !== files.digest(`${paths.config}/${name}`),
  );
}

/**
 * Stages, exactly as it is saved, each file that `text=auto` has converted: git leaves such a file
 * alone from then on. Returns the files that other attributes still alter, with those attributes.
 */
export async function stageExactBytes(
  git: Git,
  run: OnIndex,
  folder: string,
  isLeftAlone: (file: string) => boolean,
): Promise<Map<string, string[]>> {
  const { files, paths } = git.machine;
  const modes = new Map(
    nulSplit(await run(['ls-files', '-z', '--stage'])).flatMap((record) => {
      const [, mode = '', file = ''] = /^(100\d+) [^\t]+\t(.*)$/s.exec(record) ?? [];
      const isSaved = mode && files.stat(`${paths.config}/${file}`)?.type === 'file';
      return isSaved && !isLeftAlone(file) ? [[file, mode]] : [];
    }),
  );
  const attributes = await attributesOf(git, [...modes.keys()]);
  const having = (file: string): string[] => attributes.get(file) ?? [];
  // Git LFS gives back what it was given, and its files are large.
  const checked = [...attributes.keys()].filter((file) => filterIn(having(file)) !== 'filter=lfs');
  const altered = await changedByCheckout(git, run, folder, checked);

  const isAuto = (file: string): boolean =>
    having(file).includes('text=auto') && having(file).every((each) => /^(text|eol)=/.test(each));
  for (const file of altered.filter(isAuto)) {
    const id = await run(['hash-object', '-w', '--no-filters', '--', file]);
    await run(['update-index', '--cacheinfo', `${modes.get(file)},${id},${file}`]);
  }
  const left = await changedByCheckout(git, run, folder, altered);
  return new Map(left.map((file) => [file, having(file)]));
}
