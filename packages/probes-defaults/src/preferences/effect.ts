import {
  type Effect,
  effectFields,
  mapScalars,
  NiwaError,
  type Scalar,
  type Step,
  tag,
  untag,
  type Value,
} from '@niwa/model';
import * as z from 'zod';

/** What undo needs: the value that was there, and how many dictionaries an entry had made for it. */
interface Undo {
  readonly previous: Value | undefined;
  readonly created?: number;
}

const fields = z.object({
  previous: z.custom((value) => value !== undefined),
  created: z.number().optional(),
});

export function effectOf({ previous, created }: Undo): Effect {
  return { DefaultsSet: { previous: previous === undefined ? null : tag(previous), created } };
}

/** niwa 0.1 stored data as its debug text, which must not be written back as a string. */
function reviveData(value: Scalar): Value {
  const [, bytes] = (typeof value === 'string' && /^Data\(\[([\d, ]*)\]\)$/.exec(value)) || [];
  return bytes === undefined ? value : Uint8Array.from(bytes.match(/\d+/g) ?? [], Number);
}

export function undoOf({ effect, found }: Step): Undo {
  const { data } = fields.safeParse(effectFields(effect));
  if (!data) {
    throw new NiwaError('journal', { message: "the journal's record of this step is damaged" });
  }
  if (data.previous === null) return { ...data, previous: undefined };
  const previous = untag(data.previous);
  return { ...data, previous: found === undefined ? mapScalars(previous, reviveData) : previous };
}
