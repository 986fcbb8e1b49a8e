import { type Call, defineCall, lockOf, pinOf } from '@niwa/kind';
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { REPO } from '../github/client.ts';
import { cachedModule } from './cache.ts';
import { MODULE, type Spec } from './spec.ts';

export function useCall(machine: Machine): Call<Spec> {
  return defineCall({
    name: 'use',
    doc: 'A shared module, `"github:owner/repo@ref"`, whose `init.luau` runs here as niwa.lock pins it.',
    parameters: () => ({
      source: z
        .string()
        .regex(
          new RegExp(`^github:${REPO}@[^\\s\\0-][^\\s\\0]*$`),
          'a source such as "github:owner/repo@v1"',
        ),
    }),
    returns: '{}',
    async invoke(scope, { source }) {
      const at = source.indexOf('@');
      const [key, ref] = [source.slice(0, at), source.slice(at + 1)];
      scope.declare({ kind: MODULE, key, spec: { ref } });
      const pin = pinOf(lockOf(machine).use, key);
      const folder = cachedModule(machine, pin);
      if (pin && pin.ref !== ref)
        scope.warn(`the lock pins ${key} at ${pin.ref}, not ${ref}: run \`niwa update ${key}\``);
      if (folder) {
        await scope.load(key, folder);
      } else {
        scope.run.markPartial();
        if (scope.run.pass === 'check')
          scope.warn(`${key} is not ${pin ? 'fetched' : 'pinned'} yet, so it was not checked`);
      }
      return { table: {} };
    },
  });
}
