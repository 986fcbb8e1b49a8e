import { type Diagnostic, formatLocation, type Location, type Machine } from '@niwa/model';
import { type Line, paragraphs, type Tone, tone, width } from '../ui/text.ts';

/** How far below a call's first line its marked word is looked for. */
const MOST_CALL_LINES = 40;
const MOST_LINE_COLUMNS = 160;

function sourceLines(machine: Machine | undefined, file: string): string[] {
  try {
    const bytes = machine?.files.read(`${machine.paths.config}/${file}`);
    if (!bytes || bytes.includes(0)) return [];
    return new TextDecoder().decode(bytes).replaceAll('\t', '  ').split(/\r?\n/);
  } catch {
    return [];
  }
}

/** Where a word stands on its own, and not as part of a longer name. */
function columnOf(line: string, word: string): number {
  for (let at = line.indexOf(word); at >= 0; at = line.indexOf(word, at + 1)) {
    if (!/\w/.test(line.charAt(at - 1) + line.charAt(at + word.length))) return at;
  }
  return -1;
}

function excerpt(
  source: string[],
  { line }: Location,
  mark: string | undefined,
  color: Tone,
): Line[] {
  const call = source.slice(line - 1, line - 1 + MOST_CALL_LINES);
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
  diagnostics: readonly Diagnostic[],
  severity: 'error' | 'warning',
  machine: Machine | undefined,
): Line[] {
  const color = severity === 'error' ? 'bad' : 'caution';
  const sources = new Map<string, string[]>();
  const place = (label: string, location: Location | undefined, mark?: string): Line[] => {
    if (!location) return [];
    const source = sources.get(location.file) ?? sourceLines(machine, location.file);
    sources.set(location.file, source);
    return [
      [tone('quiet', `  ${label} `), formatLocation(location)],
      ...excerpt(source, location, mark, color),
    ];
  };
  return paragraphs(
    ...diagnostics.map(({ message, location, mark, related, output, remedy, secret }): Line[] => [
      [tone(color, `${severity}: `), tone('strong', message)],
      ...place('at', location, mark).slice(0, secret ? 1 : undefined),
      ...place('and', related),
      ...(output?.split(/\r?\n/) ?? []).map((line): Line => [tone('quiet', `  > ${line}`)]),
      ...(remedy ? [`  ${remedy}`] : []),
    ]),
  );
}

export function locationJson(location: Location | undefined): string | null {
  return location ? formatLocation(location) : null;
}

export function diagnosticJson({ location, message, output, related, remedy }: Diagnostic): object {
  return {
    location: locationJson(location),
    message,
    output,
    related: related && formatLocation(related),
    remedy: remedy ?? null,
  };
}
