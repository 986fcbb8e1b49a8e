import { isUtf8 } from 'node:buffer';
import type { Sides } from '@niwa/model';
import { structuredPatch } from 'diff';
import { type Line, type Tone, tone } from './text.ts';

const CONTEXT_LINES = 3;
/** Two long texts with little in common take time by the square to compare. */
const MOST_MILLISECONDS = 2000;
const TONES: Readonly<Record<string, Tone>> = { '+': 'good', '-': 'bad', '\\': 'quiet' };

function asText(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? Buffer.from(bytes).toString() : undefined;
}

/** A unified diff from the machine's side to the config's. Unindented, `patch` can read it. */
export function diffLines(
  name: string,
  { actual, declared }: Sides,
  indent: string,
  [old, next] = ['this machine', 'the config'],
): Line[] {
  const remark = (text: string): Line[] => [['    ', tone('quiet', text)]];
  if (!actual || !declared) return remark('too large to compare line by line');
  const [from, to] = [asText(actual), asText(declared)];
  if (from === undefined || to === undefined) {
    return remark(`binary content differs: ${actual.length} bytes → ${declared.length} bytes`);
  }
  if (from === to) return [];
  if (from.replaceAll('\r\n', '\n') === to.replaceAll('\r\n', '\n')) {
    const ending = (text: string): string => (text.includes('\r\n') ? 'CRLF' : 'LF');
    return remark(
      `only the line endings differ: ${ending(from)} (${old}), ${ending(to)} (${next})`,
    );
  }

  const options = { context: CONTEXT_LINES, timeout: MOST_MILLISECONDS };
  const patch = structuredPatch(name, name, from, to, undefined, undefined, options);
  if (!patch) return remark('too different to compare line by line');
  const range = (start: number, length: number): string =>
    `${length === 0 ? start - 1 : start},${length}`;
  return [
    [indent, tone('quiet', `--- ${name}\t(${old})`)],
    [indent, tone('quiet', `+++ ${name}\t(${next})`)],
    ...patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }): Line[] => [
      [indent, tone('change', `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`)],
      ...lines.map((line): Line => {
        const color = TONES[line.charAt(0)];
        return [indent, color ? tone(color, line) : line];
      }),
    ]),
  ];
}
