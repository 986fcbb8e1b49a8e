import { type Call, isTable, listPart, packageCall, packageShapes } from '@niwa/kind';
import * as z from 'zod';
import { semanticVersion } from '../versions/spec.ts';

export const PACKAGE = 'npm';

const name = z
  .string()
  .regex(/^(@\w[\w.~-]*\/)?\w[\w.~-]*$/, 'a name such as "typescript" or "@scope/name"');

export const globalCall: Call = packageCall(
  {
    name: 'npm.global',
    kind: PACKAGE,
    doc: 'Global npm packages, in the same three shapes as a formula. The table may give an exact `version`.',
  },
  packageShapes(
    name,
    z.strictObject({ name, version: semanticVersion.optional(), optional: z.boolean().optional() }),
    // Its lists may hold named entries too, but a version must not go unheeded.
    (value) => (isTable(value) && 'version' in value ? value : listPart(value)),
  ),
);
