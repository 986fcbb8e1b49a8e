import { type Importer, type Line, needless } from '@niwa/kind/importing';
import type { Value } from '@niwa/model';
import { brewVerb, plainName } from '../homebrew/importing.ts';

const RETIRED =
  /^homebrew\/(core|cask|bundle|services|versions|dupes|science|command-not-found|cask-(fonts|versions|drivers))$|^caskroom\//;

function linesFor(name: string, url: Value | undefined, trusted: boolean): Line[] {
  const tap = plainName(name);
  if (RETIRED.test(tap)) return needless('Homebrew has retired this tap, and nothing needs it');
  const fields = { ...(url !== undefined && { url }), ...(trusted && { trusted }) };
  return [
    {
      topic: 'cli',
      early: true,
      key: `tap ${tap}`,
      form: { call: 'brew.tap', args: [tap], fields },
    },
  ];
}

export default function importer(): Importer {
  const tapped = new Map<string, { url?: string; trusted?: boolean }>();
  const noting = (name: string, change: { url?: string; trusted?: boolean }): Line[] => {
    const { url, trusted = false } = { ...tapped.get(plainName(name)), ...change };
    tapped.set(plainName(name), { url, trusted });
    return linesFor(name, url, trusted);
  };
  const tap = brewVerb('tap', ([name, url]) => noting(name, url ? { url } : {}));
  const trust = brewVerb('trust', (names, flags) => {
    flags.delete('--tap');
    return names.every((name) => tapped.has(plainName(name)))
      ? names.flatMap((name) => noting(name, { trusted: true }))
      : undefined;
  });
  return {
    commands: { brew: (invocation) => tap(invocation) ?? trust(invocation) },
    entries: {
      tap: {
        read({ name, rest: [url], options }) {
          const trusted = options.trusted === true;
          return { lines: linesFor(name, url, trusted), known: trusted ? ['trusted'] : [] };
        },
      },
    },
  };
}
