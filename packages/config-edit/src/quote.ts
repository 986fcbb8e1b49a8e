export const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

export function quote(text: string, mark = '"'): string {
  const escaped = text.replace(/[\\"'\p{Cc}\uFEFF]/gu, (character) => {
    if (character === '"' || character === "'") return character === mark ? `\\${mark}` : character;
    const letter = Object.keys(ESCAPES).find((key) => ESCAPES[key] === character);
    return character === '\\'
      ? '\\\\'
      : `\\${letter ?? `u{${character.charCodeAt(0).toString(16)}}`}`;
  });
  return mark + escaped + mark;
}
