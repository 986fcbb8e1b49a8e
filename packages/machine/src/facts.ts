import os from 'node:os';
import type { Facts, Machine } from '@niwa/model';

const PROBE_SECONDS = 2;

function remembered(read: () => Promise<string>): () => Promise<string> {
  let answer: Promise<string> | undefined;
  return () => {
    answer ??= read();
    return answer;
  };
}

export function createFacts(query: Machine['query']): Facts {
  const ask = async (program: string, ...args: string[]): Promise<string> => {
    const { failure, stdout } = await query({ program, args, seconds: PROBE_SECONDS });
    return failure ? '' : stdout.trim();
  };
  return {
    name: remembered(async () =>
      ((await ask('scutil', '--get', 'LocalHostName')) || os.hostname()).replace(/\.local$/, ''),
    ),
    owner: remembered(() => ask('id', '-F')),
    os: remembered(() => ask('sw_vers', '-productVersion')),
  };
}
