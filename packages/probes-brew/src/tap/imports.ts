import { type Importer, type Line, notCarried } from '@niwa/kind/importing';
import type { Value } from '@niwa/model';
import { brewVerb, plainName } from '../homebrew/importing.ts';

const RETIRED =
  /^homebrew\/(core|cask|bundle|services|versions|dupes|science|command-not-found|cask-(fonts|versions|drivers))$|^caskroom\//;

function lineFor(name: string, url: Value | undefined, trusted = false): Line {
  if (RETIRED.test(plainName(name)))
    notCarried('Homebrew has retired this tap, and nothing needs it');
  const fields = { ...(url !== undefined && { url }), ...(trusted && { trusted }) };
  return { topic: 'cli', early: true, form: { call: 'brew.tap', args: [plainName(name)], fields } };
}

export default (): Importer => ({
  commands: { brew: brewVerb('tap', ([name, url]) => [lineFor(name, url || undefined)]) },
  entries: {
    tap: {
      read({ name, rest: [url], options }) {
        const trusted = options.trusted === true;
        return { lines: [lineFor(name, url, trusted)], known: trusted ? ['trusted'] : [] };
      },
    },
  },
});
