import { isIP } from 'node:net';
import { appending, endingOf, linesOf, type Swap, swapped } from '@niwa/files';
import type { Known } from '@niwa/kind';
import type { Actual } from '@niwa/model';

export type Entry = { readonly address: string };

export const addressIn = ({ address }: Entry): string => address.toLowerCase();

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

export function entryIn(
  text: string,
  { key, declared, acknowledged }: Known<Entry>,
): Actual<Entry> | undefined {
  const like = declared ?? acknowledged;
  // With no line to declare it, only the very entry that niwa made is niwa's.
  const line = entryFor(text, key, like && addressIn(like.spec), !declared);
  if (line === undefined) return undefined;
  return {
    spec: { address: wordsOf(line)[0] ?? '' },
    content: Buffer.from(line.replace(/(\r?\n)?$/, '\n'), 'latin1'),
  };
}

/** The change from the entry that niwa made, if any, to this one, or to none. */
export function swapsTo(
  text: string,
  name: string,
  entry: Entry | undefined,
  made: Entry | undefined,
): Swap[] {
  const [address, old] = [entry && addressIn(entry), made && addressIn(made)];
  if (!address) return swapsFor(text, name, undefined, old);
  // An address of the other family would go on answering beside the new one.
  const isStale = old && isIP(old) !== isIP(address) && entryFor(text, name, old, true);
  const out = isStale ? swapsFor(text, name, undefined, old) : [];
  return [...out, ...swapsFor(swapped(text, out) ?? text, name, address)];
}

/** The least change that gives a name this address, or with none, takes it out. */
function swapsFor(text: string, name: string, address: string | undefined, like = address): Swap[] {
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
