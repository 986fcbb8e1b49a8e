import { NiwaError } from '@niwa/model';
import { addResources, placed } from '@niwa/write-back';
import type { App } from '../app.ts';
import { count } from '../words.ts';

/** Adds the well-known files that this machine has, if they are wanted. Returns notes. */
export async function offerFiles(
  app: App,
  wanted: (files: readonly string[]) => Promise<boolean | undefined>,
): Promise<string[]> {
  const { files, locate } = app.machine;
  const known = [...app.definitions.values()].flatMap(({ name: kind, add }) =>
    Object.entries(add?.wellKnown ?? {}).flatMap(([module, names]) =>
      names.flatMap((name) => (add ? { kind, add, module, name } : [])),
    ),
  );
  // What is reached through a link belongs to another tool, from which it is better imported.
  const home = files.realPath(locate('~'));
  const offers = known.filter(
    ({ name }) => files.stat(locate(name)) && files.realPath(locate(name)) === home + name.slice(1),
  );
  if (offers.length === 0) return [];
  const answer = await wanted(offers.map(({ name }) => name));
  if (answer === undefined)
    return [`Left out ${count(offers.length, 'well-known file')}, as nobody could be asked.`];
  if (!answer) return [];

  const [added, notes]: [string[], string[]] = [[], []];
  for (const { kind, add, module, name } of offers) {
    try {
      const done = await addResources(await placed(app, { to: module }), kind, add, [name], {});
      added.push(name);
      notes.push(...done.added.flatMap((each) => each.notes ?? []));
    } catch (error) {
      if (!(error instanceof NiwaError)) throw error;
      notes.push(`Left out ${name}: ${error.message}.`);
    }
  }
  return [...(added.length > 0 ? [`Added ${added.join(', ')}.`] : []), ...notes];
}
