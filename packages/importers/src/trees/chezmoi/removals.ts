import { posix } from 'node:path';
import type { Dotfile } from '@niwa/kind/importing';
import { isPrinted, type Row, unprinted, written } from '../go-template/variants.ts';
import { isOnlyGap, patternsIn, ruleOf } from './ignore.ts';

/** What one of chezmoi's lists of removals takes away below `folder`. */
export function removalsIn(from: string, folder: string, rows: readonly Row[]): Dotfile[] {
  const exceptions = patternsIn(rows.filter(({ data }) => data !== 'off')).filter(({ text }) =>
    text.startsWith('!'),
  );
  const rules = exceptions.flatMap((row) => ruleOf(row, folder));
  const removals = patternsIn(rows.filter(isPrinted)).map((row): Dotfile => {
    const target = posix.join(folder, row.text).replace(/\/$/, '');
    const place = { from, target, line: row.line, text: written(row), when: row.when };
    const left = (reason: string): Dotfile => ({ ...place, type: 'left', reason });
    if (row.gap) return left(row.gap.reason);
    if (/^!|[*?[{\\]/.test(row.text)) return left('niwa.absent takes one path, and no pattern');
    const isSpared = exceptions.some(isOnlyGap) || rules.some(({ matches }) => matches(target));
    return isSpared ? left('a line with `!` may spare it') : { ...place, type: 'removed' };
  });
  return [
    ...removals,
    ...unprinted(rows).map((row): Dotfile => ({ ...row, from, target: folder, type: 'left' })),
  ];
}
