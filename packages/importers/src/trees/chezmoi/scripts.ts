import { type Finding, notCarried, placeOf } from '@niwa/kind/importing';
import { answered, type Condition, groupBy } from '@niwa/model';
import type { Reading } from '../../reading.ts';
import { isForeign, readAs } from '../../single-files.ts';
import { GAP, isPrinted, type Row, unprinted, written } from '../go-template/variants.ts';

/** What a template prints, read as a script or a Brewfile, with the template's own line numbers. */
export function readRows(
  reading: Reading,
  type: 'script' | 'brewfile',
  path: string,
  rows: readonly Row[],
): Finding[] {
  const all = rows.filter(isPrinted);
  const printed = all.slice(
    Math.max(
      all.findIndex(({ text }) => text.trim() !== ''),
      0,
    ),
  );
  const text = printed.map((row) => row.text).join('\n');
  if (type === 'script' && isForeign(text) && !text.startsWith(`#!${GAP}`))
    notCarried('it is not a shell script; niwa.run can run it');
  const file = reading.machine.abbreviate(path);

  const found = readAs(reading, type, path, text).map((finding): Finding => {
    if (finding.file !== file) return finding;
    const first = (finding.line ?? 1) - 1;
    const own = printed.slice(first, first + (finding.text ?? '').split('\n').length);
    const { form, copies, ...rest } = {
      ...finding,
      line: own[0]?.line,
      above: finding.above?.filter((comment) => !comment.includes(GAP)),
      beside: finding.beside?.includes(GAP) ? undefined : finding.beside,
    };
    if (!JSON.stringify([form, rest.text, rest.reason]).includes(GAP))
      return { ...rest, form, copies };
    const { reason = 'it uses what niwa cannot work out' } = own.find((row) => row.gap)?.gap ?? {};
    return { ...rest, text: own.map(written).join('\n'), reason };
  });
  return [...found, ...unprinted(rows).map((row): Finding => ({ ...row, file, topic: 'system' }))];
}

/** A line that runs only while something is missing most likely brings it, and in a config would then leave an orphan. */
export function unlessSelfDefeating(finding: Finding): Finding {
  const once = (when: Condition): Condition =>
    answered(when, (question) => ('fact' in question ? undefined : true));
  return finding.form && once(finding.when ?? true) === false
    ? { ...finding, reason: 'it runs only while a program or a path is missing' }
    : finding;
}

/** A command of several lines may differ in each variant of its template, and is listed as its longest. */
export function onceEach(findings: readonly Finding[]): Finding[] {
  const groups = groupBy(findings, (each) =>
    each.reason && each.text?.includes('\n')
      ? JSON.stringify([placeOf(each), each.reason, each.text.split('\n', 1)])
      : each,
  );
  return Array.from(groups.values(), (same) =>
    same.reduce((a, b) => ((b.text?.length ?? 0) > (a.text?.length ?? 0) ? b : a)),
  );
}
