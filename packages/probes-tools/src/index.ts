import type { KindDefinition, Pinning, Surroundings } from '@niwa/kind';
import { readLock } from '@niwa/kind';
import type { Lockfile } from '@niwa/lockfile';
import type { Value } from '@niwa/model';
import { toolCalls } from './calls.ts';
import { toolProvider, toolRewrite } from './mise.ts';
import { MiseInstalls } from './mise-installs.ts';
import { moduleProvider } from './modules.ts';
import { packageProvider, packageRewrite } from './npm.ts';
import { isPinned, repin } from './pins.ts';
import { releaseProvider } from './releases.ts';

/** npm globals, and the three kinds that `niwa.lock` pins. */
export default function kinds({ machine, files }: Surroundings): KindDefinition[] {
  let read: Lockfile | undefined;
  const lock = (): Lockfile => {
    read ??= readLock(machine);
    return read;
  };
  const installs = new MiseInstalls(machine);
  const pin: Pinning<Value> = {
    isPinned,
    repin: (pins, declaration, writer) => repin(machine, writer, pins, declaration),
  };
  return [
    {
      ...toolProvider(machine, installs, lock),
      pin,
      calls: toolCalls(machine, lock),
      // A lock that cannot be used stops every verb, whatever the config declares.
      beforePass: () => void lock(),
      add: {
        word: 'mise',
        rewrite(name) {
          const [, tool = name, version = 'latest'] = /^(.*[^:])@([^@/]+)$/.exec(name) ?? [];
          return toolRewrite(tool, version);
        },
      },
    },
    { ...packageProvider(machine, installs), add: { word: 'npm', rewrite: packageRewrite } },
    { ...releaseProvider(machine, files, lock), pin },
    { ...moduleProvider(machine, lock), pin },
  ];
}
