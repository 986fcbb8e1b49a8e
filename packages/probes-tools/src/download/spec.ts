import * as z from 'zod';

export const DOWNLOAD = 'download';

/**
 * A claim's `context` is the pinned hash. Its `bytes` are those of the file, or of an unpacked
 * archive's manifest. Any folder that is found counts as unpacked.
 */
export const spec = z.object({
  url: z.string().optional(),
  unpack: z.boolean().optional(),
  mode: z.int().optional(),
});
export type Spec = z.infer<typeof spec>;
