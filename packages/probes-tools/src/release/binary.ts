import path from 'node:path';
import type { Actual, Claim } from '@niwa/model';
import type { Spec } from './spec.ts';

export const FOLDER = '~/.local/bin';

/** The program in `~/.local/bin`. `bytes` is what it runs as; `file` is the entry itself. */
export interface Binary extends Actual<Spec> {
  readonly file: Actual;
}

export function binOf(key: string, claim: Claim<Spec> | undefined): string {
  return claim?.spec.bin ?? path.basename(key);
}

export const targetOf = (key: string, claim: Claim<Spec> | undefined): string =>
  `${FOLDER}/${binOf(key, claim)}`;
