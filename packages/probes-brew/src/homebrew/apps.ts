import type { Machine } from '@niwa/model';

/** The second is how an iPhone or iPad app is wrapped on a Mac. */
const STORE_RECEIPTS = ['Contents/_MASReceipt/receipt', 'Wrapper/iTunesMetadata.plist'];

export function isFromAppStore({ files }: Machine, app: string): boolean {
  return STORE_RECEIPTS.some((receipt) => files.stat(`${app}/${receipt}`));
}

/** The app in `/Applications` that has one of these names. A cask's token may have an ending that its app lacks. */
export function appNamedLike(machine: Machine, names: readonly string[]): string | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
  const wanted = names
    .flatMap((name) => [name, name.replace(/(-app|-desktop|@.*|\d)$/, '')])
    .map((name) => letters(`${name}.app`));
  const apps = machine.files.list(machine.locate('/Applications'));
  const app = apps.find(({ name }) => wanted.includes(letters(name)));
  return app && `/Applications/${app.name}`;
}
