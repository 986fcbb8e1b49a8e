// It has an entry point of its own because it loads zod, which a watcher at rest does without.
import {
  type Archive,
  type Effect,
  effectFields,
  isDict,
  type Machine,
  NiwaError,
  type Traits,
} from '@niwa/model';
import * as z from 'zod';
import type { Blueprint } from './placement.ts';

/** What stood at a path before a step, as the journal holds it. All fields empty: nothing did. */
export type Displaced = {
  /** The digest of a file's archived bytes. */
  readonly previous: string | null;
  readonly previous_mode?: number;
  /** A user id and a group id. */
  readonly previous_owner?: readonly [number, number];
  readonly previous_attributes?: Traits['attributes'];
  /** A file's modification time, in milliseconds since the epoch. */
  readonly previous_modified?: number;
  readonly previous_link?: string;
  readonly previous_folder?: { readonly [name: string]: Displaced };
};

export type Recorded = Displaced & {
  /** The folders that the step had to make, outermost first. */
  readonly created?: readonly string[];
};

const displaced: z.ZodType<Displaced> = z.lazy(() => fields);

const fields = z.object({
  previous: z.string().nullable().default(null),
  previous_mode: z.int().optional(),
  previous_owner: z.tuple([z.int(), z.int()]).optional(),
  previous_attributes: z.record(z.string(), z.base64()).optional(),
  previous_modified: z.int().optional(),
  previous_link: z.string().optional(),
  // As a list of entries, because a record would drop a file named `__proto__`.
  previous_folder: z
    .preprocess(
      (folder) => (isDict(folder) ? Object.entries(folder) : folder),
      z.array(z.tuple([z.string().regex(/^(?!\.\.?$)[^/]+$/), displaced])),
    )
    .transform((entries) => Object.fromEntries(entries))
    .optional(),
});

const recorded = fields.extend({ created: z.array(z.string()).optional() });

export function recordedIn(effect: Effect): Recorded {
  const { data } = recorded.safeParse(effectFields(effect));
  if (data) return data;
  throw new NiwaError('journal', { message: "the journal's record of this step is damaged" });
}

/** Archives everything at a path, and says how to put it back. */
export function displace(
  machine: Machine,
  path: string,
  keep: (file: string) => string,
): Displaced {
  const stat = machine.files.stat(path);
  if (!stat) return { previous: null };
  const previous_owner = [stat.owner, stat.group] as const;
  const traits = (): Omit<Displaced, 'previous'> => ({
    previous_mode: stat.mode,
    previous_owner,
    previous_attributes: machine.files.attributes(path),
  });
  switch (stat.type) {
    case 'file':
      return { previous: keep(path), ...traits(), previous_modified: Math.round(stat.modified) };
    case 'link':
      return { previous: null, previous_link: machine.files.readLink(path), previous_owner };
    case 'directory': {
      const children = machine.files
        .list(path)
        .map(({ name }) => [name, displace(machine, `${path}/${name}`, keep)]);
      return {
        previous: null,
        ...traits(),
        previous_folder: Object.fromEntries(children),
      };
    }
    case 'other':
      throw new NiwaError('machine', {
        message: `${machine.abbreviate(path)} is a socket, a pipe or a device, which cannot be archived`,
        remedy: 'Move it out of the way yourself.',
      });
  }
}

export function traitsOf({ previous_owner, previous_attributes }: Displaced): Traits | undefined {
  return (
    previous_owner && {
      owner: previous_owner[0],
      group: previous_owner[1],
      attributes: previous_attributes,
    }
  );
}

/** How to rebuild what was displaced, from the archive. */
export async function restoration(
  record: Displaced,
  archive: Archive,
  identity: string,
): Promise<Blueprint | undefined> {
  const { previous, previous_mode, previous_link, previous_folder } = record;
  const traits = traitsOf(record);
  if (previous !== null) {
    const content = await archive.open(identity, previous);
    const wasSealed = content instanceof Uint8Array;
    return {
      type: 'file',
      content,
      digest: previous,
      traits,
      modified: record.previous_modified,
      mode: previous_mode ?? (wasSealed ? 0o600 : 0o644),
    };
  }
  if (previous_link !== undefined) return { type: 'link', to: previous_link, traits };
  if (previous_folder === undefined) return undefined;
  const children = Object.entries(previous_folder).map(async ([name, child]) => [
    name,
    await restoration(child, archive, identity),
  ]);
  return {
    type: 'directory',
    mode: previous_mode ?? 0o755,
    traits,
    children: Object.fromEntries(await Promise.all(children)),
  };
}
