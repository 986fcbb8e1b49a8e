import { isIP } from 'node:net';

/** One line becomes another. An empty side is a line that is added or taken away. */
export type Swap = readonly [from: string, to: string];

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function wordsOf(line: string): string[] {
  return (
    line
      .replace(/#.*/s, '')
      .toLowerCase()
      .match(/[^ \t\r\n]+/g) ?? []
  );
}

/** The first line that answers for a name. IPv4 and IPv6 are looked up apart, so `like` picks one. */
function entryFor(
  text: string,
  name: string,
  like: string | undefined,
  exactly = false,
): string | undefined {
  return linesOf(text).find((line) => {
    const [address = '', ...names] = wordsOf(line);
    return (
      names.includes(name) &&
      (like === undefined || (exactly ? address === like : isIP(address) === isIP(like)))
    );
  });
}

export function addressOf(
  text: string,
  name: string,
  like: string | undefined,
  exactly = false,
): string | undefined {
  return wordsOf(entryFor(text, name, like, exactly) ?? '')[0];
}

/** The least change that gives a name this address, or with none, takes it out. */
export function swapsFor(
  text: string,
  name: string,
  address: string | undefined,
  like = address,
): Swap[] {
  const line =
    (address ? undefined : entryFor(text, name, like, true)) ?? entryFor(text, name, like);
  const ending = /\r?\n/.exec(text)?.[0] ?? '\n';
  const entry = address ? `${address}\t${name}${ending}` : '';
  if (line === undefined) {
    const last = linesOf(text).at(-1) ?? '\n';
    return entry ? [last.endsWith('\n') ? ['', entry] : [last, last + ending + entry]] : [];
  }
  if (wordsOf(line).length === 2) return [[line, address ? line.replace(/\S+/, address) : '']];
  // The line is shared with other names, which keep it. The new entry goes above, where it wins.
  const without = line.replace(
    new RegExp(`[ \\t]+${name.replaceAll('.', '\\.')}(?![^\\s#])`, 'i'),
    '',
  );
  return [[line, entry + without]];
}

/** Nothing, when a line that it needs is no longer there. */
export function swapped(text: string, swaps: readonly Swap[]): string | undefined {
  let result = text;
  for (const [from, to] of swaps) {
    const ended = result === '' || result.endsWith('\n') ? result : `${result}\n`;
    const at = from === '' ? ended.length : `\n${result}`.indexOf(`\n${from}`);
    if (at < 0 || (from !== '' && !from.endsWith('\n') && at + from.length < result.length))
      return undefined;
    result = from === '' ? ended + to : result.slice(0, at) + to + result.slice(at + from.length);
  }
  return result;
}
