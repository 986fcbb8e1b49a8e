import type { Machine } from '@niwa/model';
import { MiseConfig } from './config.ts';
import { entryOf } from './entries.ts';
import { installsOf, type Listed } from './installs.ts';

/** A tool's entry, and its versions in the order written there: the first is the one that runs. */
export async function entryFor(
  machine: Machine,
  tool: string,
): Promise<{ entry: string; versions: Listed[] }> {
  const listed = await installsOf(machine).requested(tool);
  const entry = listed[0] ? entryOf(new MiseConfig(machine, listed[0].source.path).text, tool) : '';
  const values = entry.replace(/#.*/g, '').replaceAll("'", '"');
  const place = ({ requested_version }: Listed): number => values.indexOf(`"${requested_version}"`);
  return { entry, versions: listed.toSorted((a, b) => place(a) - place(b)) };
}
