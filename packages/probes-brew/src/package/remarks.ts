import type { Attempt, Completion } from '@niwa/model';
import { shortName } from '../homebrew/names.ts';

/** Adds to what the person is told of an attempt, however it went. */
export function withRemark(attempt: Attempt, remark: string | undefined): Attempt {
  if (remark === undefined || attempt.status === 'untried') return attempt;
  if (!('problem' in attempt))
    return { ...attempt, note: attempt.note ? `${attempt.note}; ${remark}` : remark };
  const { problem } = attempt;
  return { ...attempt, problem: { ...problem, message: `${problem.message}; ${remark}` } };
}

/** brew ends with `==> Caveats`, and under that a heading for each package that has some. */
export function caveatsOf(name: string, { stdout }: Completion): string | undefined {
  const caveats = stdout
    .split(/^==> Caveats$/m)
    .slice(1)
    .flatMap((part) => part.split(/^==> /m))
    .findLast((section) => section.startsWith(`${name}\n`));
  const lines = caveats?.trim().split(/\s*\n\s*/);
  return lines && `brew says: ${lines.slice(1).join(' ')}`;
}

export function postInstallFailed(name: string, { stdout }: Completion): boolean {
  const advice = stdout.matchAll(/^ *brew postinstall (\S+)$/gm);
  return [...advice].some(([, each = '']) => shortName(each) === name);
}

/** For a call that failed although all that it was asked for is there. */
export function complaintOf({ failure, stderr }: Completion): string | undefined {
  const complaints = stderr.match(/^(Error: .*|Warning: .*did not complete.*)$/gm) ?? [];
  return failure && [failure, ...complaints].join(': ');
}

/** brew upgrades the outdated formulae that a package needs, and what was linked to those. */
export function upgradesBetween(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
): string | undefined {
  const moves = [...before].flatMap(([name, old]) => {
    const now = after.get(name) ?? old;
    return now === old ? [] : `${name} ${old} → ${now}`;
  });
  return moves.length > 0 ? `brew also upgraded ${moves.join(', ')}` : undefined;
}
