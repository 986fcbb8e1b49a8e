import type { Dotfile, Finding } from '@niwa/kind/importing';
import type { Machine } from '@niwa/model';
import { attemptOr, type Reading } from './reading.ts';
import { modeLike } from './trees/tree.ts';

/** Findings in which each file that a script copies is a file of the repo, as a tree's would be. */
export function withCopies(reading: Reading, findings: readonly Finding[]): Finding[] {
  const { machine, shelf } = reading;
  return findings.flatMap(({ copying, ...finding }) => {
    if (!copying || !finding.form || finding.reason) return finding;
    const { form, ...origin } = finding;
    if (machine.locate(copying.target) === copying.from)
      return { ...origin, reason: 'it copies a file onto itself' };
    const mode = machine.files.follow(copying.from)?.mode ?? 0o644;
    const file: Dotfile = {
      ...copying,
      type: 'file',
      mode: modeLike(mode, (mode & 0o100) !== 0),
      when: origin.when,
    };
    return reading
      .importers()
      .flatMap(({ dotfiles }) => dotfiles?.(machine, [file], shelf) ?? [])
      .map((each) => ({ ...each, ...origin }));
  });
}

/** A test of whether the findings copy a file, or all that a folder holds. */
export function isCopiedBy(
  { files }: Machine,
  findings: readonly Finding[],
): (path: string) => boolean {
  const copied = findings.flatMap(({ copying, form }) => (form && copying ? copying.from : []));
  const isCopied = (path: string): boolean =>
    copied.includes(path) ||
    (copied.some((each) => each.startsWith(`${path}/`)) &&
      attemptOr(
        () => files.list(path).every(({ name }) => isCopied(`${path}/${name}`)),
        () => false,
      ));
  return isCopied;
}
