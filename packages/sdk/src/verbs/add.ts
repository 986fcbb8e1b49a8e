import { suggest } from '@niwa/luau-host';
import { type Added, type AddHooks, addResources, type Placing, placed } from '@niwa/write-back';
import { type App, openApp } from '../app.ts';
import { usageError } from '../diagnostics.ts';

export { type Added, addSecret } from '@niwa/write-back';

function wordsOf({ definitions }: App): string[] {
  return [...[...definitions.values()].flatMap(({ add }) => add?.word ?? []), 'secret'];
}

/** What can be added. That is the same on any machine, and help must not need a home folder. */
export async function addableWords(): Promise<string[]> {
  return wordsOf(await openApp({ env: { HOME: '/' } }));
}

export async function add(
  app: App,
  word: string,
  names: readonly string[],
  options: AddHooks & Placing,
): Promise<{ added: Added[]; notes: readonly string[] }> {
  const kind = [...app.definitions.values()].find((each) => each.add?.word === word);
  if (!kind?.add) throw usageError(`niwa cannot add a "${word}"`, suggest(word, wordsOf(app)));
  return addResources(await placed(app, options), kind.name, kind.add, names, options);
}
