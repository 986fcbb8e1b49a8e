import type { Explained } from '@niwa/sdk/internal/verbs/explain';
import { badge } from '../ui/rows.ts';
import { type Line, padding, paragraphs, tone, width } from '../ui/text.ts';
import { stateBadge } from './item.ts';

const MEANINGS: Readonly<Record<Explained['report']['state'], string>> = {
  'in-sync': 'The machine is as the config says.',
  pending: 'The config asks for something that has not been applied yet. Apply will do it.',
  missing: 'It was applied, and has been removed since. Apply will put it back.',
  drift: 'It was changed by hand since the last apply. Apply leaves it, unless forced.',
  conflict: 'Both the config and the machine have changed. Apply leaves it, unless forced.',
  protected: 'Something that niwa did not put there is in the way. Apply leaves it, unless forced.',
  manual: 'This is a step for a person to take.',
  skipped: 'It does not apply to this machine.',
  unknown: 'It cannot be read, so niwa does not write it.',
  orphan: 'No line declares it in this run. It stays until you accept its removal in pull.',
  unmanaged: 'It is there, but neither declared nor acknowledged.',
  gone: 'It is neither declared nor there. The next apply forgets it.',
  foreign: 'It is neither declared, there nor acknowledged.',
};

export function explanationLines(
  { report, item, commit, archived }: Explained,
  decorated: boolean,
): Line[] {
  const {
    identity,
    state,
    problem,
    remedy,
    declared,
    actual,
    acknowledged,
    applied,
    declarations,
  } = report;
  const labelled = (label: string, text: string, aside = ''): Line => [
    tone('quiet', `  ${label.padEnd(14)}`),
    text,
    tone('quiet', aside),
  ];
  const history = [applied, commit && `config ${commit}`].filter(Boolean).join(', ');
  const places = Math.max(0, ...declarations.map(({ location }) => width(location ?? '')));

  return paragraphs(
    [
      [
        tone('strong', identity),
        '  ',
        item ? badge(stateBadge(item.state), decorated) : tone('caution', state),
      ],
      MEANINGS[state],
      ...[remedy ?? [], item?.notes ?? []].flat(),
    ],
    [
      labelled('declared', declared ?? 'no'),
      labelled('actual', actual ?? problem ?? 'absent'),
      labelled('acknowledged', acknowledged ?? 'no', history && `  (${history})`),
    ],
    declarations.map(({ location, role, value }, index) =>
      labelled(
        index === 0 ? 'declared at' : '',
        `${location}`,
        declarations.length === 1
          ? ''
          : `${padding(location ?? '', places)}  ${role === 'overridden' ? `${role}: ${value}` : role}`,
      ),
    ),
    archived.map(({ path, when, sealed }, index) =>
      labelled(index === 0 ? 'archived' : '', path, `  (${when}${sealed ? ', sealed' : ''})`),
    ),
  );
}
