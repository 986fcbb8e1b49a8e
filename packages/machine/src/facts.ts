import os from 'node:os';
import { parseEnv } from 'node:util';
import { readText } from '@niwa/files';
import type { Facts, Machine } from '@niwa/model';
import { fileReader } from './file-reader.ts';
import type { Environment } from './programs.ts';

const PROBE_SECONDS = 2;

function remembered(read: () => Promise<string>): () => Promise<string> {
  let answer: Promise<string> | undefined;
  return () => {
    answer ??= read();
    return answer;
  };
}

export function createFacts(
  { query, paths, locate, platform }: Pick<Machine, 'query' | 'paths' | 'locate' | 'platform'>,
  env: Environment,
): Facts {
  const ask = async (program: string, ...args: string[]): Promise<string> => {
    const { failure, stdout } = await query({ program, args, seconds: PROBE_SECONDS });
    return failure ? '' : stdout.trim();
  };
  return {
    name: remembered(async () =>
      ((await ask('scutil', '--get', 'LocalHostName')) || os.hostname()).replace(/\.local$/, ''),
    ),
    tags: () => [...new Set(readText(fileReader, `${paths.state}/tags`)?.match(/\S+/g))].sort(),
    user: () => env.USER || os.userInfo().username,
    owner: remembered(() => ask('id', '-F')),
    os: remembered(() => ask('sw_vers', '-productVersion')),
    distro() {
      const release = platform === 'linux' ? readText(fileReader, locate('/etc/os-release')) : '';
      const { ID = '' }: NodeJS.Dict<string> = { ...parseEnv(release ?? '') };
      return ID;
    },
    id: remembered(async () => {
      const registry = await ask('ioreg', '-rd1', '-c', 'IOPlatformExpertDevice');
      return /"IOPlatformUUID" = "([^"]+)"/.exec(registry)?.[1] ?? '';
    }),
  };
}
