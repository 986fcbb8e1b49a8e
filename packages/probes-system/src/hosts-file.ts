import { isIP } from 'node:net';
import { appending, endingOf, linesOf, type Swap } from './swaps.ts';

function wordsOf(line: string): string[] {
  return (
    line
      .replace(/#.*/s, '')
      .toLowerCase()
      .match(/[^ \t\r\n]+/g) ?? []
  );
}

/** The first line that answers for a name. IPv4 and IPv6 are looked up apart, so `like` picks one. */
export function entryFor(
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

export function addressOf(line: string): string {
  return wordsOf(line)[0] ?? '';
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
  const entry = `${address}\t${name}`;
  if (line === undefined) return address ? [appending(text, entry)] : [];
  if (wordsOf(line).length === 2) {
    // A comment is a person's, and outlives the entry beside it.
    const rest = address ? line.replace(/\S+/, address) : line.replace(/^[^#]*/, '');
    return [[line, rest, linesOf(text).indexOf(line)]];
  }
  // The line is shared with other names, which keep it. The new entry goes above, where it wins.
  const without = line.replace(
    new RegExp(`[ \\t]+${name.replaceAll('.', '\\.')}(?![^\\s#])`, 'i'),
    '',
  );
  return [[line, address ? entry + endingOf(text) + without : without, null]];
}
