import { type Call, listPart, packageCall } from '@niwa/kind';
import * as z from 'zod';

export const PACKAGE = 'npm';

const name = z
  .string()
  .regex(/^(@\w[\w.~-]*\/)?\w[\w.~-]*$/, 'a name such as "typescript" or "@scope/name"');

export const globalCall: Call = packageCall(
  {
    name: 'npm.global',
    kind: PACKAGE,
    doc: 'Global npm packages, in the same three shapes as a formula.',
  },
  z.preprocess(
    listPart,
    z.union(
      [name, z.array(name), z.strictObject({ name, optional: z.boolean().optional() })],
      'a name, a list of names, or { name = … }',
    ),
  ),
);
