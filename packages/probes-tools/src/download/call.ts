import { type Call, defineCall, refuse, type Surroundings } from '@niwa/kind';
import { mode, replaceable, target, withMode } from '@niwa/kind/targets';
import * as z from 'zod';
import { address } from '../programs/address.ts';
import { DOWNLOAD, type Spec } from './spec.ts';

export function downloadCall({ machine, scan }: Surroundings): Call<Spec> {
  return defineCall({
    name: DOWNLOAD,
    doc: 'The file at `url`, with the hash that niwa.lock pins. With `unpack = true`, a folder with what that tar or zip holds, less any one top folder, or the file that a .gz, .xz or .bz2 holds.',
    parameters: () => ({
      target,
      options: z.strictObject({
        url: address(scan, {
          shape: /^https?:\/\/[^\s\p{Cc}]+$/u,
          expected: 'an address from "https://" or "http://", with %20 for a space',
          hasLogin: (url) => /^\w+:\/\/[^/]*@/.test(url),
          loginRemedy: 'Put the login in ~/.netrc, and the line `netrc` in ~/.curlrc.',
        }),
        unpack: z.boolean().optional(),
        mode: mode.optional(),
      }),
    }),
    invoke(scope, { target: path, options: { url, unpack, mode: bits } }) {
      if (unpack && bits !== undefined) {
        refuse({
          message: 'an archive says which of its files can be run, so it takes no mode',
          remedy: 'Leave out "mode" or "unpack".',
          mark: 'mode',
        });
      }
      const spec = { url, ...(unpack && { unpack }), ...withMode(bits) };
      return { result: scope.declare({ kind: DOWNLOAD, key: replaceable(machine, path), spec }) };
    },
  });
}
