import { isSecretUnder, namesACredential } from './names.ts';

/** A signed address lets in whoever has it. */
const SIGNATURE = /(^|[-_])(sig|signature)$/i;

/** Whether an address has a credential among its query's fields. A query is data, so the name is mostly enough. */
export function holdsQuerySecret(url: string): boolean {
  const query = /^[\w+]+:\/\/[^?#]*\?([^#]*)/.exec(url)?.[1];
  return [...new URLSearchParams(query)].some(
    ([name, value]) =>
      value !== '' &&
      (namesACredential(name) || SIGNATURE.test(name) || isSecretUnder(name, value, true)),
  );
}
