import { type Attempt, field, problemOf, type Value, type Writer } from '@niwa/model';
import { type Address, missingDictionaries, withEntry } from './address.ts';
import type { Store } from './store.ts';

interface Writing {
  /** How many of the dictionaries above an entry go with it, if it leaves them empty. */
  readonly spare?: number;
  /** Hears how many dictionaries the entry needs made, before they are. */
  readonly creating?: (count: number) => Promise<void>;
}

/** One domain that refuses is no reason to leave the others unwritten, so a failure only blocks. */
export async function write(
  store: Store,
  writer: Writer,
  { domain, path }: Address,
  value: Value | undefined,
  { spare, creating }: Writing = {},
): Promise<Attempt> {
  const [name, ...inner] = path;
  try {
    // `defaults` writes a key whole, so an entry's siblings are read at the last moment.
    const values = inner.length > 0 ? await store.read(domain) : {};
    const missing = missingDictionaries(values, path);
    if (missing > 0 && value !== undefined) await creating?.(missing);
    await store.write(writer, domain, name, withEntry(field(values, name), inner, value, spare));
    return { status: 'tried' };
  } catch (error) {
    return { status: 'blocked', problem: problemOf(error) };
  }
}
