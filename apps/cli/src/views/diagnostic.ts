import type { Location } from '@niwa/model';
import type { Quoted } from '@niwa/sdk/internal/diagnostics';
import { formatLocation } from '@niwa/sdk/internal/words';
import { type Line, paragraphs, type Tone, tone, width } from '../ui/text.ts';

const MOST_LINE_COLUMNS = 160;

/** Where a word stands on its own, and not as part of a longer name. */
function columnOf(line: string, word: string): number {
  for (let at = line.indexOf(word); at >= 0; at = line.indexOf(word, at + 1)) {
    if (!/\w/.test(line.charAt(at - 1) + line.charAt(at + word.length))) return at;
  }
  return -1;
}

function excerpt(
  call: readonly string[],
  { line }: Location,
  mark: string | undefined,
  color: Tone,
): Line[] {
  const found = mark ? call.findIndex((text) => columnOf(text, mark) >= 0) : -1;
  const offset = Math.max(found, 0);
  const marked = call[offset];
  if (!marked?.trim()) return [];

  const word = found >= 0 && mark ? mark : marked.trim();
  const column = found >= 0 ? columnOf(marked, word) : marked.indexOf(word);
  const digits = String(line + offset).length;
  const gutter = (label: number | string, text: string): Line => [
    tone('quiet', `  ${String(label).padStart(digits)} | `),
    text.slice(0, MOST_LINE_COLUMNS),
  ];
  const underline = ' '.repeat(width(marked.slice(0, column))) + '^'.repeat(width(word));
  return [
    ...(offset > 0 ? [gutter(line, call[0] ?? '')] : []),
    ...(offset > 1 ? [gutter('', '…')] : []),
    gutter(line + offset, marked),
    [
      tone('quiet', `  ${' '.repeat(digits)} | `),
      tone(color, underline.slice(0, MOST_LINE_COLUMNS)),
    ],
  ];
}

export function diagnosticLines(
  diagnostics: readonly Quoted[],
  severity: 'error' | 'warning',
): Line[] {
  const color = severity === 'error' ? 'bad' : 'caution';
  const place = (
    label: string,
    location: Location | undefined,
    source: readonly string[],
    mark?: string,
  ): Line[] =>
    location
      ? [
          [tone('quiet', `  ${label} `), formatLocation(location)],
          ...excerpt(source, location, mark, color),
        ]
      : [];
  return paragraphs(
    ...diagnostics.map(
      ({ message, location, source, mark, related, relatedSource, output, remedy }): Line[] => [
        [tone(color, `${severity}: `), tone('strong', message)],
        ...place('at', location, source, mark),
        ...place('and', related, relatedSource),
        ...(output?.split(/\r?\n/) ?? []).map((line): Line => [tone('quiet', `  > ${line}`)]),
        ...(remedy ? [`  ${remedy}`] : []),
      ],
    ),
  );
}

/** A run's failures, set apart from its report. */
export function errorLines(failures: readonly Quoted[]): Line[] {
  return failures.length > 0 ? ['', ...diagnosticLines(failures, 'error')] : [];
}
