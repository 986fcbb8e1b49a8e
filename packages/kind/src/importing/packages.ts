import { notCarried } from './finding.ts';
import type { Line } from './importer.ts';

/** The line of a language's package, at an exact version or at any. */
export function packageLine(call: string, name: string, version?: string): Line {
  if (version === undefined || version === 'latest')
    return { topic: 'dev', form: { call, args: [], item: name } };
  if (!/^v?\d+\.\d+/.test(version)) notCarried(`"${version}" is not an exact version`);
  return { topic: 'dev', form: { call, args: [], fields: { name, version } } };
}

/** The same, for a word such as `name@1.2.3` or `name==1.2.3`. */
export function requirementLine(call: string, word: string): Line {
  const [, name = word, version] = /^(@?[^@=]+)(?:@|==)([^@=]+)$/.exec(word) ?? [];
  return packageLine(call, name, version);
}
