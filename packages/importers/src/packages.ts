import type { Dict } from '@niwa/model';
import { type Finding, notCarried } from './finding.ts';

export type Line = Pick<Finding, 'topic' | 'form' | 'early'>;

const RETIRED_TAPS =
  /^homebrew\/(core|cask|bundle|services|versions|dupes|science|command-not-found|cask-(fonts|versions|drivers))$|^caskroom\//;

const listed = (topic: Line['topic'], call: string, item: string): Line => ({
  topic,
  form: { call, args: [], item },
});

/** Homebrew ignores case, and its own taps need not be named. */
function plain(name: string): string {
  return name.toLowerCase().replace(/^homebrew\/(core|cask[\w-]*)\/|(?<=^[^/]+\/)homebrew-/g, '');
}

export const formula = (name: string): Line => listed('cli', 'brew.formula', plain(name));
export const cask = (name: string): Line => listed('apps', 'brew.cask', plain(name));
export const service = (name: string): Line => listed('services', 'brew.service', plain(name));
export const npmPackage = (name: string): Line => listed('dev', 'npm.global', name);

export function storeApp(name: string, id: number): Line {
  return {
    topic: 'apps',
    form: { call: 'mas.app', args: [], fields: { [name]: id }, shared: true },
  };
}

export function tap(name: string, fields: Dict = {}): Line {
  if (RETIRED_TAPS.test(plain(name)))
    notCarried('Homebrew has retired this tap, and nothing needs it');
  return { topic: 'cli', early: true, form: { call: 'brew.tap', args: [plain(name)], fields } };
}
