import { isLitter, readText } from '@niwa/files';
import { refuse } from '@niwa/kind';
import { below, LIMITS, type Machine, parentOf, type Stat } from '@niwa/model';
import { isExecutable, resolvePath, SELF } from './entry.ts';
import { Placeholders } from './placeholders.ts';
import type { Placeholder } from './spec.ts';

/** Looks at a `@self/` path, which must exist and must not lead out of the repo. */
export function statSource(machine: Machine, source: string): Stat {
  const { files, paths } = machine;
  const file = resolvePath(machine, source);
  const stat = files.follow(file);
  if (!stat) {
    const siblings = files.list(parentOf(file)).map(({ name }) => name);
    const there = siblings.length > 0 && siblings.length <= 12;
    refuse({
      message: `${source} does not exist in the config repo`,
      remedy: `Create ${file}, or correct the path.${there ? ` That folder holds: ${siblings.join(', ')}.` : ''}`,
      mark: source,
    });
  }
  if (below(files.realPath(paths.config), files.realPath(file)) === undefined) {
    refuse({
      message: `${source} is a link that leads out of the config repo`,
      remedy: 'Move the file into the repo, or point to it with niwa.link.',
      mark: source,
    });
  }
  return stat;
}

export interface SourceFile {
  /** Below the source; empty when the source is itself the file. */
  readonly suffix: string;
  readonly executable: boolean;
  readonly digest: string;
  readonly placeholder?: Placeholder;
}

/** An empty source would declare nothing, and make orphans of the files that it had. */
function refuseEmptySubmodule({ files, paths }: Machine, folder: string, mark: string): void {
  const lines = readText(files, `${paths.config}/.gitmodules`)?.split('\n') ?? [];
  if (!lines.some((line) => /^\s*path\s*=\s*"?(.*?)"?\s*$/.exec(line)?.[1] === inRepo(folder)))
    return;
  refuse({
    message: `${folder} is a submodule that has not been checked out`,
    remedy: `Run \`git submodule update --init --recursive\` in ${paths.config}.`,
    mark,
  });
}

/** Every file that a source stands for, sorted by path. */
export function sourceFiles(machine: Machine, source: string): SourceFile[] {
  const found: SourceFile[] = [];
  const placeholders = new Placeholders(machine);
  const visit = (suffix: string, path: string, stat: Stat, depth: number): void => {
    const here = source + suffix;
    if (stat.type === 'file') {
      const digest = machine.files.digest(path, stat);
      const placeholder = placeholders.of(here, stat);
      found.push({ suffix, executable: isExecutable(stat.mode), digest, placeholder });
    } else if (stat.type !== 'directory') {
      refuse({ message: `${here} is neither a file nor a folder`, mark: source });
    } else if (depth > LIMITS.nesting) {
      refuse({
        message: `${source} nests deeper than ${LIMITS.nesting} levels, which is the limit`,
        remedy: 'Look for a link that leads back to a folder above it.',
        mark: source,
      });
    } else {
      const children = machine.files.list(path);
      if (children.length === 0) refuseEmptySubmodule(machine, here, source);
      for (const { name, type } of children) {
        if (isLitter(name) || found.length > LIMITS.resources) continue;
        const child = `${path}/${name}`;
        const plain = type === 'link' ? undefined : machine.files.stat(child);
        visit(
          `${suffix}/${name}`,
          child,
          plain ?? statSource(machine, `${here}/${name}`),
          depth + 1,
        );
      }
    }
  };
  visit('', resolvePath(machine, source), statSource(machine, source), 0);
  return found.sort((a, b) => (a.suffix < b.suffix ? -1 : 1));
}

export function inRepo(source: string): string {
  return source.slice(SELF.length);
}
