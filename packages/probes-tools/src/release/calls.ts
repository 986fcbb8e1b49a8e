import { type Call, defineCall } from '@niwa/kind';
import * as z from 'zod';
import { REPO } from '../github/client.ts';
import { RELEASE, type Spec } from './spec.ts';

export const releaseCall: Call<Spec> = defineCall({
  name: 'github_release',
  doc: "A release's program, as `~/.local/bin/<bin>` and as niwa.lock pins it. `bin` is the repo's name unless given. `asset` is a pattern that settles which download.",
  parameters: () => ({
    options: z.strictObject({
      repo: z.string().regex(new RegExp(`^${REPO}$`), 'a name such as "owner/repo"'),
      bin: z
        .string()
        .regex(/^[^./\0][^/\0]*$/, "a program's name")
        .optional(),
      asset: z.string().min(1, 'a pattern').optional(),
    }),
  }),
  invoke: (scope, { options: { repo, bin, asset } }) => ({
    result: scope.declare({
      kind: RELEASE,
      key: repo,
      spec: { ...(bin && { bin }), ...(asset && { asset }) },
    }),
  }),
});
