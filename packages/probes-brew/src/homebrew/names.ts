/** The pattern of one part of a name. It cannot pass for a flag or a path. */
export const SEGMENT: string = String.raw`[^\s\0/.-][^\s\0/]*`;

export function shortName(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1);
}

/** The formula of which `db@16` and `db-full` are variants. */
export function familyOf(name: string): string {
  return name.replace(/(@[\d.]+)?(-full)?$/, '');
}

export function normaliseTap(name: string): string {
  return name.toLowerCase().replace(/\/homebrew-(?=.)/, '/');
}

export function tapOf(key: string): string | undefined {
  return key.split('/').length === 3 ? normaliseTap(key.slice(0, key.lastIndexOf('/'))) : undefined;
}

/** brew lowercases its arguments, and its own two taps need not be named. */
export function normalise(key: string): string {
  const name = shortName(key).toLowerCase();
  const tap = tapOf(key);
  return tap === undefined || /^homebrew\/(core|cask)$/.test(tap) ? name : `${tap}/${name}`;
}

/** The name that brew takes for an installed package, whether or not its tap is trusted. */
export function fullName({ tap, name }: { readonly tap?: string; readonly name: string }): string {
  return normalise(tap ? `${tap}/${name}` : name);
}
