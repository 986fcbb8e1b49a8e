import type { Format, Sheet } from './format.ts';

/** Enough for a file before and after an edit, beside a few others. */
const MOST_TEXTS = 4;

/** The same format, but it keeps its latest parses. One apply looks at each of a file's texts several times. */
export function cachingParses(format: Format): Format {
  const sheets = new Map<string, Sheet>();
  return {
    ...format,
    async load() {
      const { literal, parse } = await format.load();
      return {
        literal,
        async parse(text) {
          const sheet = sheets.get(text) ?? (await parse(text));
          sheets.delete(text);
          sheets.set(text, sheet);
          for (const old of [...sheets.keys()].slice(0, -MOST_TEXTS)) sheets.delete(old);
          return sheet;
        },
      };
    },
  };
}
