import type { Commit, SyncReport } from '@niwa/sdk';
import type { IncomingFile, SyncReview } from '@niwa/sdk/internal/verbs/sync';
import { count } from '@niwa/sdk/internal/words';
import { diffLines } from '../ui/diff.ts';
import { type Line, paragraphs, tone } from '../ui/text.ts';

const MOST_LISTED = 10;

function some(lines: readonly Line[], all: boolean): readonly Line[] {
  if (all || lines.length <= MOST_LISTED + 1) return lines;
  const more = `  and ${lines.length - MOST_LISTED} more, which -v lists`;
  return [...lines.slice(0, MOST_LISTED), [tone('quiet', more)]];
}

function section(heading: string, lines: readonly Line[]): Line[] {
  return lines.length > 0 ? [[tone('strong', heading)], ...lines] : [];
}

const commitLine = ({ id, subject }: Commit): Line => ['  ', tone('quiet', id), `  ${subject}`];

const fileLine = ({ change, file }: Pick<IncomingFile, 'change' | 'file'>): Line => [
  '  ',
  tone('change', change.padEnd(7)),
  `  ${file}`,
];

function fileDiff({ file, sides }: IncomingFile): Line[] {
  if (!sides) return [];
  const diff = diffLines(file, sides, '    ', ['here', 'incoming']);
  const unseen = '    no line differs, unless one that looks like a credential';
  return diff.length > 0 ? diff : [[tone('quiet', unseen)]];
}

/** What could run is never cut short. */
export function reviewLines(review: SyncReview, all: boolean): Line[] {
  const { upstream, commit, outgoing, incoming, stranded, again } = review;
  const isOpen = ({ mayRun }: IncomingFile): boolean => all || mayRun;
  const lines = paragraphs(
    again ? [`${upstream} or the config changed meanwhile, so the sync starts over.`] : [],
    section(`To commit: ${commit?.subject}`, some(commit?.files.map(fileLine) ?? [], all)),
    section(`To push to ${upstream}`, some(outgoing.map(commitLine), all)),
    section(`From ${upstream}`, [
      ...some(incoming.commits.map(commitLine), all),
      ...some(incoming.files.filter((file) => !isOpen(file)).map(fileLine), all),
      ...incoming.files.filter(isOpen).flatMap((file) => [fileLine(file), ...fileDiff(file)]),
    ]),
    section(
      'Will lead nowhere here, so copy first what you want to keep',
      stranded.map(({ identity, file }) => [`  ${identity}  `, tone('caution', `${file} goes`)]),
    ),
  );
  return [...(lines.length > 0 ? lines : ['This machine has not synced this config yet.']), ''];
}

/** "One, two and three", of those that hold. */
function inTurn(steps: readonly (string | false | undefined)[]): string {
  const text = steps
    .filter(Boolean)
    .join(', ')
    .replace(/, (?=[^,]*$)/, ' and ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function question({ commit, incoming, applies }: SyncReview): string {
  const takesIn = incoming.files.length > 0;
  return `${inTurn([commit && 'commit', takesIn && 'take this in', applies && 'apply', 'push'])}?`;
}

function outcomeLine({ ok, upstream, pending, pushed, errors }: SyncReport, isIdle: boolean): Line {
  if (ok) return [tone('good', `Synced with ${upstream}`), isIdle ? ': nothing is new.' : '.'];
  // One that looked the machine over has run to its end.
  if (pending)
    return [
      `The repo is in step with ${upstream}, but `,
      tone('bad', `${count(errors.length, 'resource')} could not be read`),
      '.',
    ];
  return [
    tone('bad', `The sync stopped${pushed.length > 0 ? '' : ', and pushed nothing'}`),
    '. `niwa sync` carries on from here.',
  ];
}

export function syncLines(report: SyncReport, all: boolean): Line[] {
  const { committed, incoming, applied, pushed, notes, pending, unpulled } = report;
  const done = inTurn([
    committed !== null && 'committed',
    incoming.commits.length > 0 && `took in ${count(incoming.commits.length, 'commit')}`,
    applied !== null && (applied.ok || (applied.entry !== null && pending !== null)) && 'applied',
    pushed.length > 0 && `pushed ${count(pushed.length, 'commit')}`,
  ]);
  const names = (identities: readonly string[] | null): readonly Line[] =>
    some(identities?.map((identity) => `  ${identity}`) ?? [], all);
  return paragraphs(
    section('Left as it is, for `niwa pull`', names(unpulled)),
    section('Not in sync, for `niwa plan`', names(pending)),
    [...notes, ...(done ? [`${done}.`] : []), outcomeLine(report, done === '')],
  );
}
