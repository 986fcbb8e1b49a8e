import { type Claim, isDict } from '@niwa/model';
import * as z from 'zod';

const secret = z.object({ secret: z.string(), from: z.string().optional() });

/** A template's text and its values. It names a secret, and never holds one. */
const recipe = z.object({
  template: z.string(),
  values: z.record(
    z.string(),
    z.union([z.custom<string | number | boolean>((value) => !isDict(value)), secret]),
  ),
  /** Where the text is from. Without this, `niwa.render` was given it. */
  file: z.string().optional(),
});

const placeholder = z.object({ source: z.string(), filter: z.enum(['git-lfs', 'git-crypt']) });
export type Placeholder = z.infer<typeof placeholder>;

/** One shape for files, links and directories, as each can be found in another's place. */
export const spec = z.object({
  source: z.string().optional(),
  content: z
    .union([z.string(), z.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array), recipe])
    .optional(),
  mode: z.int().optional(),
  executable: z.boolean().optional(),
  to: z.string().optional(),
  directory: z.boolean().optional(),
  /** Nothing at all is there. */
  absent: z.boolean().optional(),
  /** The target as a disk that folds case has it, when that is in other letters than the line's. */
  spelling: z.string().optional(),
  /** The file of the repo that it draws on, when git has checked out something else in its place. */
  placeholder: placeholder.optional(),
  /** It is written through sudo, and so is its undo or its removal. */
  privileged: z.boolean().optional(),
  /** It holds a secret, and nothing says where. niwa 0.1 noted this of what undo unsealed. */
  secret: z.string().optional(),
});

export type Spec = z.infer<typeof spec>;
export type Recipe = z.infer<typeof recipe>;

export const isRecipe = (value: unknown): value is Recipe => recipe.safeParse(value).success;

export function recipeOf(claim: Claim<Spec> | null | undefined): Recipe | undefined {
  const content = claim?.spec.content;
  return typeof content === 'object' && 'template' in content ? content : undefined;
}

export const HOLDS_A_SECRET = 'it holds a secret, which must not enter the repo';

/** Whether a file is rendered from a secret, and so must not be shown, copied or archived plain. */
export function bearsSecret(claim: Claim<Spec> | null | undefined): boolean {
  return (
    claim?.spec.secret !== undefined || Object.values(recipeOf(claim)?.values ?? {}).some(isDict)
  );
}

/** An acknowledgement from the whole journal, if it is of this shape. */
export function asEntryClaim(claim: Claim | undefined): Claim<Spec> | undefined {
  const { data } = claim ? spec.safeParse(claim.spec) : {};
  return data && { ...claim, spec: data };
}
