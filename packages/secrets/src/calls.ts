import { type ApiPart, defineCall, inLuau, refuse } from '@niwa/kind';
import { apiValue, type Secret } from '@niwa/model';
import * as z from 'zod';
import { missingSecret, type Secrets } from './vault.ts';

const name = z.string().regex(/^[^\0\n-][^\0\n]*$/, 'a name');
/** `external` is another word for `op`. */
const source = inLuau(
  '"keychain" | "age" | "op"',
  z.string().regex(/^(keychain|age|op|external)$/, '"keychain", "age" or "op"'),
);
const inRepo = z
  .string()
  .regex(/^@self(\/(?!\.\.?(\/|$))[^/\0]+)+\/?$/, 'a path from "@self/" with no "." or ".."')
  .transform((path) => path.replace(/^@self\/|\/$/g, ''));

export function secretCalls(secrets: Secrets): ApiPart {
  const call = defineCall({
    name: 'secret',
    doc: 'A secret, by its name or as `{ name, from? }`, for a template or a key. The config never sees its value.',
    returns: 'Secret',
    parameters: () => ({
      secret: z.union(
        [
          name.transform((text): Secret => ({ name: text })),
          z.strictObject({
            name,
            from: source.optional(),
          }),
        ],
        'a name, or { name = …, from = … }',
      ),
    }),
    async invoke({ run }, { secret }) {
      secrets.named.set(secret.name, secret);
      const needed = run.pass === 'plan' || run.pass === 'apply';
      if (needed && !(await secrets.mayExist(secret))) refuse(missingSecret(secret));
      return { table: { ...apiValue('secret'), ...secret } };
    },
  });
  const notSecret = defineCall({
    name: 'not_secret',
    doc: 'The credential scan passes over the file or folder at this `@self/` path, which need not exist yet.',
    parameters: () => ({ path: inRepo }),
    returns: '()',
    invoke(_, { path }) {
      secrets.gate.exemptions.add(path);
      return undefined;
    },
  });
  const types =
    '-- Stands for a secret, without holding it.\nexport type Secret = { name: string, from: string? }';
  return { topic: 'Secrets', calls: [call, notSecret], types };
}
