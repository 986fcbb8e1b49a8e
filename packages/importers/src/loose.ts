// What lies in a repository beside its tree: Brewfiles, setup scripts and launchd jobs, and the rest.
import { basename } from 'node:path';
import type { Dotfile } from '@niwa/kind/importing';
import { parentOf } from '@niwa/model';
import { attemptOr, glance, type Part, type Reading } from './reading.ts';
import { type FileType, fileTypeOf, orListed, readFile, SETS_UP } from './single-files.ts';
import { isOfAnyRepo } from './trees/home-names.ts';
import type { Submodules } from './trees/submodules.ts';
import { type Tree, unplaced } from './trees/tree.ts';

const DEEPEST = 3;
const CHANGES = /^\s*(sudo )?(defaults (-currentHost )?write|brew (install|tap)) /m;
/** A script here is run now and then, or never, and is no part of setting up. */
const OCCASIONAL =
  /(^|[/._-])(bin|functions|tests?|examples?|old|archived?|uninstall|remove|reset|restore|revert|toggle|node_modules)([/._-]|$)/i;
const FOR_SOME =
  /(^|[/._-])(linux|ubuntu|debian|arch|fedora|wsl|windows|work|personal|server)([/._-]|$)/i;
const LINUX_ONLY = /^(?!.*\b(OSTYPE|darwin|macos|brew)\b).*\b(apt(-get)?|dnf|yum|pacman) /is;
const STARTS_TOOL = /\b(chezmoi|dotbot|stow|yadm)\b/i;

export interface Loose {
  readonly parts: Part[];
  readonly dotfiles: Dotfile[];
}

/** What a file is, if it is of the sort that sets a machine up. `name` is its path in the repository. */
function setupTypeOf(reading: Reading, path: string, name: string): FileType | undefined {
  const type = OCCASIONAL.test(name) ? undefined : fileTypeOf(reading, path);
  if (type === 'brewfile') return /brewfile/i.test(basename(name)) ? type : undefined;
  const text = type ? glance(reading.machine, path) : '';
  if (type === 'launchd') return />Program(Arguments)?</.test(text) ? type : undefined;
  return SETS_UP.test(basename(name)) || CHANGES.test(text) ? type : undefined;
}

function partOf(reading: Reading, type: FileType, path: string): Part {
  return { path, type, findings: orListed(reading, path, () => readFile(reading, type, path)) };
}

/** The Brewfiles and the lists of preferences that a tree puts in the home folder are read as well. */
export function placedParts(reading: Reading, { dotfiles, parts = [] }: Tree): Part[] {
  return dotfiles.flatMap(({ type, from, target, when }) => {
    const isBrewfile = /\/\.?Brewfile$/.test(target);
    if (type !== 'file' || !(isBrewfile || /^~\/\.(macos|osx)$/.test(target))) return [];
    if (
      parts.some(({ path }) => path === from) ||
      (when ?? true) !== true ||
      from.endsWith('.tmpl')
    )
      return [];
    return partOf(reading, isBrewfile ? 'brewfile' : 'script', from);
  });
}

/** All of a repository that its tree, if it has one, has not accounted for. */
export function readLoose(
  reading: Reading,
  repo: string,
  submodules: Submodules,
  tree?: Tree,
): Loose {
  const { files } = reading.machine;
  const { dotfiles: placed = [], parts: read = [], read: own = [] } = tree ?? {};
  const passed = new Set(
    placed.flatMap(({ type, from, line }) => (/needless|left/.test(type) && !line ? from : [])),
  );
  const used = new Set([
    ...placed.map(({ from }) => from),
    ...read.map(({ path }) => path),
    ...own,
  ]);
  const above = new Set<string>();
  for (const path of used)
    for (let folder = parentOf(path); !above.has(folder); folder = parentOf(folder))
      above.add(folder);
  const loose: Loose = { parts: [], dotfiles: [] };
  const follows = new Map<string, ReadonlySet<string>>();

  /** Says what of the path is left to list, which is the path itself if nothing in it was read. */
  const visit = (path: string, depth: number): string[] => {
    const [name, inRepo] = [basename(path), path.slice(repo.length + 1)];
    const isPassed = passed.has(path) && depth === 1 && !/^([a-z]+_)*dot_/.test(name);
    if (name === '.git' || (used.has(path) && !isPassed)) return [];
    const stat = files.stat(path);
    if (stat?.type === 'file') {
      const type = setupTypeOf(reading, path, inRepo);
      if (!type) return [path];
      const isForSome =
        FOR_SOME.test(inRepo) ||
        (type === 'brewfile'
          ? !/^\.?Brewfile$/.test(name)
          : LINUX_ONLY.test(glance(reading.machine, path)));
      if (isForSome)
        loose.dotfiles.push(
          unplaced('left', path, 'it may be for some machines only; import it by its own name'),
        );
      else {
        const followed = new Set<string>();
        follows.set(path, followed);
        loose.parts.push(partOf({ ...reading, followed }, type, path));
      }
      return [];
    }
    const isClosed = depth >= DEEPEST || name.startsWith('.') || submodules.has(path);
    if (stat?.type !== 'directory' || (isClosed && !above.has(path))) return [path];
    const children = attemptOr(
      () => files.list(path),
      () => [],
    ).map((each) => `${path}/${each.name}`);
    const rest = children.flatMap((child) => visit(child, depth + 1));
    return depth > 0 && rest.join() === children.join() ? [path] : rest;
  };

  for (const path of visit(repo, 0).filter((each) => !passed.has(each))) {
    const isKnown = [...passed].some((folder) => path.startsWith(`${folder}/`));
    if (isKnown) continue;
    if (isOfAnyRepo(basename(path)) || path.endsWith('.md'))
      loose.dotfiles.push(unplaced('needless', path, "it is the repository's own"));
    else if (tree) loose.dotfiles.push(unplaced('needless', path, 'the setup puts it nowhere'));
    else
      loose.dotfiles.push(
        unplaced(
          'left',
          path,
          'nothing says where it goes; `niwa add file` takes a file from its place',
        ),
      );
  }
  // Read again by itself, a file that a script runs would lose the condition that it runs under.
  const isOwn = (path: string): boolean =>
    ![...follows].some(([script, paths]) => paths.has(path) && !follows.get(path)?.has(script));
  const left = {
    parts: loose.parts.filter(({ path }) => isOwn(path)),
    dotfiles: loose.dotfiles.filter(({ from }) => isOwn(from)),
  };
  return tree ? withoutLaunchers(reading, left) : left;
}

/** A tool's installer is many lines that find the tool and start it. */
function withoutLaunchers({ machine }: Reading, { parts, dotfiles }: Loose): Loose {
  const launchers = parts.filter(
    ({ type, path, findings }) =>
      type === 'script' &&
      !findings.some(({ form }) => form) &&
      STARTS_TOOL.test(glance(machine, path).replace(/^\s*#.*/gm, '')),
  );
  const reason = 'it starts the old tool, and has no line that niwa can carry';
  return {
    parts: parts.filter((part) => !launchers.includes(part)),
    dotfiles: [...dotfiles, ...launchers.map(({ path }) => unplaced('needless', path, reason))],
  };
}
