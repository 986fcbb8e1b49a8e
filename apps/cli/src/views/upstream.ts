import type { Identity, Upstream } from '@niwa/model';
import { type Row, rowLines } from '../ui/rows.ts';
import { type Line, paragraphs } from '../ui/text.ts';

export function upstreamLines(
  answers: Readonly<Record<Identity, Upstream>>,
  decorated: boolean,
): Line[] {
  const rows = Object.entries(answers).flatMap(([identity, { status, detail, newer }]): Row[] => {
    if (status !== 'there') return [{ badge: status, identity, detail }];
    const notes = detail ? [detail] : [];
    if (newer) return [{ badge: 'outdated', identity, detail: `${newer} is out`, notes }];
    return detail ? [{ badge: 'held back', identity, detail }] : [];
  });
  const having = (...statuses: Upstream['status'][]): number =>
    Object.values(answers).filter(({ status }) => statuses.includes(status)).length;
  return paragraphs(rowLines(rows, decorated), [
    `Upstream: ${having('there')} there, ${having('gone')} gone, ${having('unreachable', 'rate-limited')} that could not be asked.`,
  ]);
}
