import path from 'node:path';
import type { Actual, Claim } from '@niwa/model';
import type { Spec } from './spec.ts';

export const FOLDER = '~/.local/bin';

/** The program in `~/.local/bin`. `bytes` is what it runs as; `file` is the entry itself. */
export interface Binary extends Actual<Spec> {
  readonly file: Actual;
}

/** A key is `owner/repo`, or `owner/repo:program` for a further program of that release. */
export const repoOf = (key: string): string => key.replace(/:.*/s, '');

export function binOf(key: string, claim: Claim<Spec> | undefined): string {
  return claim?.spec.bin ?? path.basename(key).replace(/^.*?:/, '');
}

export const targetOf = (key: string, claim: Claim<Spec> | undefined): string =>
  `${FOLDER}/${binOf(key, claim)}`;
