// Moves the branch and the work tree, with a note written ahead so that a cut can be repaired.
import path from 'node:path';
import { readText, replaceFile } from '@niwa/files';
import { foldersAbove } from '@niwa/model';
import { CHECKOUT_MARKER } from '../git.ts';
import { parseStatus, STATUS } from '../git-status.ts';
import { type Git, gitError, LOCAL_SECONDS, nulJoined } from './git-runner.ts';
import { changesBetween, type FileChange, SUBMODULE_MODE } from './objects.ts';
import type { Prepared } from './prepare.ts';

async function inGitFolder(git: Git, name: string): Promise<string> {
  const { files, paths } = git.machine;
  const found = await git.read(['rev-parse', '--git-path', name]);
  return path.resolve(files.realPath(paths.config), found.slice(0, -1));
}

export async function checkOut(git: Git, { found, ours, tip, incoming }: Prepared): Promise<void> {
  const { machine, writer } = git;
  const marker = await inGitFolder(git, CHECKOUT_MARKER);
  await replaceFile(writer.files, marker, `${tip} ${ours ?? ''}`, 0o644);
  // This checkout refuses, before it writes anything, to replace a file that was saved just now.
  const careful = ['--quiet', '--no-overwrite-ignore', '--no-recurse-submodules'];
  const moved = await git.attempt(['checkout', ...careful, '-B', found.branch, tip, '--']);
  // git does not fsync the work tree, and a file that a power cut empties would pass for an edit.
  const written = incoming
    .flatMap(({ file }) => [file, '.', ...foldersAbove(file)])
    .map((file) => path.join(machine.files.realPath(machine.paths.config), file))
    .filter((file) => ['file', 'directory'].includes(machine.files.stat(file)?.type ?? ''));
  if (!moved.failure) await writer.files.sync(new Set(written));
  // Without an exit code git was killed, perhaps half way.
  if (moved.code !== undefined) writer.files.remove(marker);
  if (moved.failure)
    throw gitError(
      'take in the commits',
      moved,
      'See to what git says, then run `niwa sync` again.',
    );
}

/** Whether a file is as a checkout may leave it: gone, the old text, or the new text or a start of it. */
async function isLeftByGit(git: Git, { file, before, after }: FileChange): Promise<boolean> {
  const { files, paths } = git.machine;
  const at = `${paths.config}/${file}`;
  const type = files.stat(at)?.type;
  if (type !== 'file' && type !== 'link') return type === undefined;
  const saved = Buffer.from(type === 'link' ? files.readLink(at) : files.read(at)).toString(
    'latin1',
  );
  const checkedOut = async (id: string | undefined): Promise<string | undefined> => {
    if (!id) return undefined;
    const args = ['cat-file', '--filters', `--path=${file}`, id];
    const { failure, stdout } = await git.ask(args, { binary: true });
    return failure ? undefined : stdout;
  };
  return !!(await checkedOut(after))?.startsWith(saved) || saved === (await checkedOut(before[0]));
}

/** Makes what the checkout from `from` to `to` had touched agree with HEAD, but for a person's edits. */
async function restoreHead(git: Git, from: string | undefined, to: string): Promise<void> {
  const { head, entries } = parseStatus(await git.read(STATUS));
  if (head !== from && head !== to) return;
  const differing = new Set(entries.map(({ file }) => file));
  const left: FileChange[] = [];
  for (const change of await changesBetween(git, from, to)) {
    const isSuspect = differing.has(change.file) && change.mode !== SUBMODULE_MODE;
    if (isSuspect && (await isLeftByGit(git, change))) left.push(change);
  }
  if (left.length === 0) return;
  const run = (args: string[], changes: readonly FileChange[]): Promise<string> =>
    git.change('repair a checkout that was cut short', ['--literal-pathspecs', ...args], {
      input: nulJoined(changes.map(({ file }) => file)),
    });
  for (const { file } of left) git.writer.files.remove(`${git.machine.paths.config}/${file}`);
  await run(['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'], left);
  const inHead = left.filter(({ before, after }) => (head === to ? after : before.length > 0));
  await run(['checkout-index', '--force', '--index', '-z', '--stdin'], inHead);
}

export async function wasCutShort(git: Git): Promise<boolean> {
  return git.machine.files.stat(await inGitFolder(git, CHECKOUT_MARKER)) !== undefined;
}

/** Undoes half a checkout, which would otherwise be committed as edits. The caller holds the apply lock. */
export async function repairCheckout(git: Git): Promise<void> {
  const { files } = git.machine;
  const [marker, lock] = [
    await inGitFolder(git, CHECKOUT_MARKER),
    await inGitFolder(git, 'index.lock'),
  ];
  const [to, from] = readText(files, marker)?.split(' ') ?? [];
  if (!to) return git.writer.files.remove(marker);
  // A lock from after the checkout's deadline is some other git's.
  const deadline = (files.stat(marker)?.modified ?? 0) + LOCAL_SECONDS * 1000;
  if ((files.stat(lock)?.modified ?? deadline) < deadline) git.writer.files.remove(lock);
  if (await git.find('rev-parse', '--verify', '--quiet', `${to}^{commit}`))
    await restoreHead(git, from || undefined, to);
  git.writer.files.remove(marker);
}
