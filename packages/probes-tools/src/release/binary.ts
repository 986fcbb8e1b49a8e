import path from 'node:path';
import type { Actual, Claim, ReadOptions } from '@niwa/model';
import { RELEASE, type Spec, spec } from './spec.ts';

export const FOLDER = '~/.local/bin';

/** The program in `~/.local/bin`. `bytes` is what it runs as; `file` is the entry itself. */
export interface Binary extends Actual<Spec> {
  readonly file: Actual;
  /** niwa installed it, whether as the `bin` of its release or among its `also`. */
  readonly installed?: boolean;
}

/** A key is `owner/repo`, or `owner/repo:program` for a further program of that release. */
export const repoOf = (key: string): string => key.replace(/:.*/s, '');

export function binOf(key: string, claim: Claim<Spec> | undefined): string {
  return claim?.spec.bin ?? path.basename(key).replace(/^.*?:/, '');
}

export const targetOf = (key: string, claim: Claim<Spec> | undefined): string =>
  `${FOLDER}/${binOf(key, claim)}`;

/** The acknowledgement of this program of this release, under either of the keys that it can have. */
export function acknowledgedProgram(
  { acknowledged }: ReadOptions,
  key: string,
  bin: string,
): Claim | undefined {
  const repo = repoOf(key);
  return [key, repo, `${repo}:${bin}`]
    .map((each) => ({ each, claim: acknowledged.get(`${RELEASE}:${each}`) }))
    .find(({ each, claim }) => {
      const { data } = spec.safeParse(claim?.spec);
      return data && binOf(each, { spec: data }) === bin;
    })?.claim;
}
