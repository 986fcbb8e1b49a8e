import { below, type CredentialScan, identicalClaims, type Resource } from '@niwa/model';
import type { FileChange } from './objects.ts';

const SUBJECT_COLUMNS = 72;
const MOST_LISTED = 50;
const VERBS = { added: 'add', changed: 'change', removed: 'remove' } as const;

type Named = readonly [change: FileChange['change'], name: string];

function resourceChanges(
  before: readonly Resource[],
  after: readonly Resource[],
  files: readonly FileChange[],
): Named[] {
  const was = new Map(before.map(({ identity, winner }) => [identity, winner]));
  const is = new Set(after.map(({ identity }) => identity));
  return [
    ...after.flatMap(({ identity, winner }): Named[] => {
      const [old, { source }] = [was.get(identity), winner];
      if (!old) return [['added', identity]];
      const isEdited = !!source && files.some(({ file }) => below(source, file) !== undefined);
      return isEdited || !identicalClaims(old, winner) ? [['changed', identity]] : [];
    }),
    ...[...was.keys()].filter((each) => !is.has(each)).map((each): Named => ['removed', each]),
  ];
}

/** `git log` prints a message raw, where these could move the cursor or reorder the line. */
function printable(name: string): string {
  return name
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')
    .replace(/\p{Bidi_Control}/gu, (mark) => `\\u{${mark.charCodeAt(0).toString(16)}}`);
}

/** A name may be a whole shell script, and is judged both whole and as it will be written. */
function oneLine(scan: CredentialScan, name: string): string {
  const line = [...printable(name)].slice(0, SUBJECT_COLUMNS * 2).join('');
  return [name, line].some((text) => scan.words(text) || scan.holds(text))
    ? 'something that is not named here'
    : line;
}

/** Names each thing if they all fit, and otherwise counts them. */
function subjectOf(scan: CredentialScan, changes: readonly Named[], noun: string): string {
  const say = (words: (names: string[]) => string): string =>
    Object.entries(VERBS)
      .flatMap(([change, verb]) => {
        const names = changes.flatMap(([each, name]) => (each === change ? name : []));
        return names.length > 0 ? `${verb} ${words(names)}` : [];
      })
      .join('; ');
  const full =
    changes.length <= MOST_LISTED &&
    say((names) => names.map((name) => oneLine(scan, name)).join(', '));
  const subject =
    full && full.length <= SUBJECT_COLUMNS && !scan.holds(full)
      ? full
      : say(({ length }) => `${length} ${noun}${length === 1 ? '' : 's'}`);
  return subject.charAt(0).toUpperCase() + subject.slice(1);
}

function listed(scan: CredentialScan, heading: string, changes: readonly Named[]): string[] {
  const lines = changes
    .slice(0, MOST_LISTED)
    .map(([how, name]) => `  ${how} ${oneLine(scan, name)}`);
  const more = changes.length > MOST_LISTED ? [`  and ${changes.length - MOST_LISTED} more`] : [];
  return lines.length > 0 ? [[heading, ...lines, ...more].join('\n')] : [];
}

export const stampMessage = (machineName: string): string => `Stamp ${printable(machineName)}\n`;

export const mergeMessage = (upstream: string): string => `Merge ${printable(upstream)}`;

/** Says what the config now declares otherwise. Where that is nothing, or not known, it names files. */
export function commitMessage(
  scan: CredentialScan,
  machineName: string,
  files: readonly FileChange[],
  before: readonly Resource[] | undefined,
  after: readonly Resource[],
): string {
  const resources = before ? resourceChanges(before, after, files) : [];
  const paths = files.map(({ change, file }): Named => [change, file]);
  return `${[
    resources.length > 0 ? subjectOf(scan, resources, 'resource') : subjectOf(scan, paths, 'file'),
    ...listed(scan, 'Resources', resources),
    ...listed(scan, 'Files', paths),
    `Synced from ${oneLine(scan, machineName)}.`,
  ].join('\n\n')}\n`;
}
