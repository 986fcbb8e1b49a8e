import { type Call, defineCall, refuse } from '@niwa/kind';
import { replaceable, target } from '@niwa/kind/targets';
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { ADDRESS, withoutLogin } from './address.ts';
import { GIT, type Spec } from './spec.ts';

export function gitCall(machine: Machine): Call<Spec> {
  return defineCall({
    name: GIT,
    doc: 'A clone of `url`, with its submodules. With a branch, a tag or a commit as `ref`, it is at the commit that niwa.lock pins. Without one, niwa never moves it.',
    parameters: () => ({
      target,
      options: z.strictObject({
        url: z.string().regex(ADDRESS, 'an address such as "https://github.com/owner/repo"'),
        ref: z
          .string()
          .regex(/^(?!-)[^\s\0~^:?*[\\]+$/, 'a branch, a tag or a commit')
          .optional(),
      }),
    }),
    invoke(scope, { target: path, options: { url, ref } }) {
      if (withoutLogin(url) !== url) {
        refuse({
          message: 'the address has a login in it, which must not enter the repo',
          remedy: "Leave the login out, and give it to git's credential helper.",
          secret: true,
        });
      }
      const key = replaceable(machine, path);
      return { result: scope.declare({ kind: GIT, key, spec: { url, ...(ref && { ref }) } }) };
    },
  });
}
