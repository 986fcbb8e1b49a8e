const WIDEST_LINE = 100;

/** The outermost table types in a text that have several fields: where each is, and those fields. */
function tablesIn(text: string): { start: number; end: number; fields: string[] }[] {
  const open: number[][] = [];
  const tables: ReturnType<typeof tablesIn> = [];
  for (const { 0: token, index } of text.matchAll(/"(?:\\.|[^"\\])*"|[{}(),]/g)) {
    if (token === '{' || token === '(') open.push([index]);
    if (token === ',') open.at(-1)?.push(index);
    const marks = token === '}' || token === ')' ? (open.pop() ?? []) : [];
    const [start] = marks;
    if (token !== '}' || start === undefined || marks.length < 2) continue;
    while ((tables.at(-1)?.start ?? -1) > start) tables.pop();
    const fields = marks.map((mark, at) => text.slice(mark + 1, marks[at + 1] ?? index).trim());
    tables.push({ start, end: index, fields });
  }
  return tables;
}

/** A line of Luau types. If it is too wide, its tables get a line to each field. */
export function layOut(line: string, indent: string): string {
  if (line.includes('\n') || indent.length + line.length <= WIDEST_LINE) return indent + line;
  const broken = tablesIn(line).reduceRight((text, { start, end, fields }) => {
    const lines = fields.map((field) => layOut(`${field},`, `${indent}  `));
    return [text.slice(0, start + 1), ...lines, indent + text.slice(end)].join('\n');
  }, line);
  return indent + broken;
}
