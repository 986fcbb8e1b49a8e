import { thousands } from '@niwa/sdk/internal/words';
import { type Line, padding, paragraphs, type Span, type Tone, tone, width } from './text.ts';

/** Past this, one long identity no longer pushes every detail to the right. */
const WIDEST_COLUMN = 56;

/** Each word that a resource can be listed under, with the mark that goes before it on a terminal. */
const BADGES = {
  applied: ['✓', 'good'],
  upgraded: ['✓', 'good'],
  installed: ['✓', 'good'],
  undone: ['✓', 'good'],
  sound: ['✓', 'good'],
  carried: ['✓', 'good'],
  pulled: ['✓', 'good'],
  merged: ['✓', 'good'],
  removed: ['✓', 'good'],
  forgotten: ['✓', 'good'],
  remove: ['−', 'caution'],
  forget: ['−', 'change'],
  failed: ['✗', 'bad'],
  changed: ['≠', 'bad'],
  'not reached': ['○', 'quiet'],
  pending: ['+', 'change'],
  missing: ['↻', 'change'],
  pin: ['↑', 'change'],
  gone: ['✗', 'bad'],
  outdated: ['↑', 'caution'],
  unreachable: ['?', 'caution'],
  'rate-limited': ['?', 'caution'],
  undo: ['↶', 'change'],
  drift: ['≠', 'caution'],
  conflict: ['!', 'bad'],
  protected: ['◆', 'caution'],
  unknown: ['?', 'bad'],
  warning: ['!', 'caution'],
  kept: ['·', 'caution'],
  irreversible: ['!', 'caution'],
  manual: ['☐', 'caution'],
  orphan: ['−', 'caution'],
  unmanaged: ['+', 'caution'],
  'held back': ['◆', 'caution'],
  'not carried': ['◆', 'caution'],
  differs: ['≠', 'caution'],
  never: ['·', 'quiet'],
  passed: ['·', 'quiet'],
  skipped: ['·', 'quiet'],
  current: ['✓', 'quiet'],
  'in sync': ['✓', 'quiet'],
} as const satisfies Record<string, readonly [string, Tone]>;

export type Badge = keyof typeof BADGES;

export interface Row {
  /** The heading to stand under. */
  readonly group?: string;
  readonly badge: Badge;
  readonly identity: string;
  readonly detail?: string;
  readonly notes?: readonly string[];
  readonly after?: readonly Line[];
}

export function badge(word: Badge, decorated: boolean): Span {
  const [mark, color] = BADGES[word];
  return tone(color, decorated ? `${mark} ${word}` : word);
}

/** Rows under their headings, in order of first appearance, aligned across the whole screen. */
export function rowLines(rows: readonly Row[], decorated: boolean): Line[] {
  const widest = (texts: string[]): number =>
    texts
      .map(width)
      .reduce((most, each) => (each > WIDEST_COLUMN ? most : Math.max(most, each)), 0);
  const badgeWidth = widest(rows.map((row) => row.badge));
  const identityWidth = widest(rows.filter((row) => row.detail).map((row) => row.identity));
  const indent = ' '.repeat(badgeWidth + (decorated ? 8 : 6));

  const groups = new Map<string | undefined, Line[]>();
  for (const { group, badge: word, identity, detail, notes = [], after = [] } of rows) {
    const lines = groups.get(group) ?? (group === undefined ? [] : [[tone('strong', group)]]);
    groups.set(group, lines);
    lines.push([
      '  ',
      badge(word, decorated),
      `${padding(word, badgeWidth)}  ${identity}`,
      ...(detail ? [`${padding(identity, identityWidth)}  `, tone('quiet', detail)] : []),
    ]);
    for (const note of notes) lines.push([indent, tone('caution', note)]);
    for (const line of after) lines.push(line);
  }
  return paragraphs(...groups.values());
}

/** "3 pending, 1 drift", in the order of `BADGES`. */
export function tally(badges: readonly Badge[]): Span[] {
  const counts = new Map<Badge, number>();
  for (const word of badges) counts.set(word, (counts.get(word) ?? 0) + 1);
  const order: readonly string[] = Object.keys(BADGES);
  return [...counts]
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .flatMap(([word, amount], index) => [
      index === 0 ? '' : ', ',
      tone(BADGES[word][1], `${thousands(amount)} ${word}`),
    ]);
}
