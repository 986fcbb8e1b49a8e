import { asList, type Call, defineCall } from '@niwa/kind';
import { type LazyResult, mergeResults } from '@niwa/model';
import * as z from 'zod';
import { REPO } from '../github/client.ts';
import { RELEASE, type Spec } from './spec.ts';

const program = z.string().regex(/^[^./\0][^/\0]*$/, "a program's name");

export const releaseCall: Call<Spec> = defineCall({
  name: 'github_release',
  doc: "A release's program, as `~/.local/bin/<bin>` and as niwa.lock pins it. `bin` is the repo's name unless given, and `also` lists more programs of the same download. `asset` is a pattern that settles which download.",
  parameters: () => ({
    options: z.strictObject({
      repo: z.string().regex(new RegExp(`^${REPO}$`), 'a name such as "owner/repo"'),
      bin: program.optional(),
      also: z.preprocess(asList, z.array(program)).optional(),
      asset: z.string().min(1, 'a pattern').optional(),
    }),
  }),
  invoke(scope, { options: { repo, bin, also = [], asset } }) {
    const declare = (key: string, name: string | undefined): LazyResult =>
      scope.declare({
        kind: RELEASE,
        key,
        spec: { ...(name && { bin: name }), ...(asset && { asset }) },
      });
    const first = declare(repo, bin);
    const others = also.map((name) => declare(`${repo}:${name}`, name));
    return { result: others.length > 0 ? mergeResults([first, ...others]) : first };
  },
});
