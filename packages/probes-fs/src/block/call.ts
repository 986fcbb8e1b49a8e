import { sha256 } from '@niwa/files';
import { formatIdentity } from '@niwa/identity';
import { asList, type Call, defineCall, inLuau, refuse } from '@niwa/kind';
import type { Machine } from '@niwa/model';
import * as z from 'zod';
import { resolvePath } from '../entries/entry.ts';
import { inRepo, statSource } from '../entries/sources.ts';
import { keyOf, sharedFile } from '../shared/address.ts';
import { blockMember, LINES } from '../shared/line-layout.ts';
import { inLineup, lineupFor } from '../shared/lineup.ts';
import { asBody, markersIn } from './markers.ts';
import { asBytes, asLatin1, type Spec } from './spec.ts';

const MOST_SOURCE_BYTES = 1024 * 1024;

const mark = z.string().regex(/^[!-~]+$/, 'what starts a comment, such as "#" or "--"');
const comment = inLuau(
  'string | { string }',
  z.preprocess(
    (value) => (typeof value === 'string' ? [value.trim()] : asList(value)),
    z.array(mark).min(1, 'a string, or a list of two').max(2, 'a string, or a list of two'),
  ),
);

function sourceBytes(machine: Machine, source: string): Uint8Array {
  const { type, size } = statSource(machine, source);
  if (type === 'file' && size <= MOST_SOURCE_BYTES)
    return machine.files.read(resolvePath(machine, source));
  return refuse({ message: `${source} must be a file of at most 1 MB`, mark: source });
}

export function blockCall(machine: Machine): Call<Spec> {
  return defineCall({
    name: 'block',
    doc: 'Lines of a file, between two marker comments that bear its `name`. They are its `content`, or a `@self/` file, as `source`.',
    parameters: () => ({
      file: sharedFile,
      options: z.strictObject({
        name: z
          .string()
          .regex(
            /^\w([\w .+@-]*[\w.+@-])?$/,
            'a name of letters, digits, spaces and any of "_.+@-"',
          ),
        content: z.string().optional(),
        source: z
          .string()
          .regex(/^@self(\/(?!\.\.(\/|$))[^/\0]+)+$/, 'a path from "@self/" with no ".."')
          .optional(),
        comment: comment.optional(),
        at: z.enum(['start', 'end']).optional(),
        privileged: z.boolean().optional(),
      }),
    }),
    invoke(scope, { file, options: { name, content, source, comment = [], at, privileged } }) {
      if ((content === undefined) === (source === undefined)) {
        refuse({
          message: 'niwa.block takes exactly one of "source" and "content"',
          remedy: 'Write { name = "path", content = "text" }, or give source = "@self/files/name".',
        });
      }
      const [open = '#', close] = comment;
      const body = asBody(asLatin1(source ? sourceBytes(machine, source) : (content ?? '')));
      if (markersIn(body).length > 0)
        refuse({ message: "a block cannot hold a block's marker", mark: source ?? 'content' });
      const key = keyOf({ file: machine.abbreviate(file), path: [name] });
      const lineup = lineupFor(scope.run, LINES, machine.abbreviate(file));
      lineup.add(
        [],
        { ...blockMember(name), identity: formatIdentity('block', key) },
        at === 'start',
      );
      const result = scope.declare({
        ...inLineup(lineup),
        kind: 'block',
        key,
        spec: {
          comment: { open, ...(close && { close }) },
          ...(source && { source }),
          ...(at && { at }),
          ...(privileged && { privileged }),
        },
        content: asBytes(body),
        bytes: sha256(asBytes(body)),
        source: source && inRepo(source),
        privileged,
      });
      return { result };
    },
  });
}
