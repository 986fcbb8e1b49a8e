import { type Call, defineCall, type Surroundings } from '@niwa/kind';
import { replaceable, target } from '@niwa/kind/targets';
import * as z from 'zod';
import { address } from '../programs/address.ts';
import { ADDRESS, withoutLogin } from './address.ts';
import { GIT, type Spec } from './spec.ts';

export function gitCall({ machine, scan }: Surroundings): Call<Spec> {
  return defineCall({
    name: GIT,
    doc: 'A clone of `url`, with its submodules. With a branch, a tag or a commit as `ref`, it is at the commit that niwa.lock pins. Without one, niwa never moves it.',
    parameters: () => ({
      target,
      options: z.strictObject({
        url: address(scan, {
          shape: ADDRESS,
          expected: 'an address such as "https://github.com/owner/repo"',
          hasLogin: (url) => withoutLogin(url) !== url,
          loginRemedy: "Leave the login out, and give it to git's credential helper.",
        }),
        ref: z
          .string()
          .regex(/^(?!-)[^\s\0~^:?*[\\]+$/, 'a branch, a tag or a commit')
          .optional(),
      }),
    }),
    invoke(scope, { target: path, options: { url, ref } }) {
      const key = replaceable(machine, path);
      return { result: scope.declare({ kind: GIT, key, spec: { url, ...(ref && { ref }) } }) };
    },
  });
}
