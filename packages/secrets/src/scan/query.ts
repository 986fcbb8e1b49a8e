import { isSecretUnder, namesACredential } from './names.ts';

/** A signed address lets in whoever has it. */
const SIGNATURE = /(^|[-_])(sig|signature)$/i;

/** A query is data, so a field's name is mostly enough. */
export function isSecretField(name: string, value: string): boolean {
  return (
    value !== '' &&
    (namesACredential(name) || SIGNATURE.test(name) || isSecretUnder(name, value, true))
  );
}

/** Whether an address has a credential among its query's fields. */
export function holdsQuerySecret(url: string): boolean {
  const query = /^[\w+]+:\/\/[^?#]*\?([^#]*)/.exec(url)?.[1];
  return [...new URLSearchParams(query)].some(([name, value]) => isSecretField(name, value));
}
