import { refuse } from '@niwa/kind';
import type { CredentialScan } from '@niwa/model';
import * as z from 'zod';

interface AddressRules {
  readonly shape: RegExp;
  /** The shape in words. */
  readonly expected: string;
  hasLogin(url: string): boolean;
  /** Where a login belongs. */
  readonly loginRemedy: string;
}

/**
 * The schema of a `url`. A schema's complaint repeats the value and quotes the call, so an address
 * that may hold a credential is refused by a throw, which does neither.
 */
export function address(scan: CredentialScan, rules: AddressRules): z.ZodString {
  const { shape, expected, hasLogin, loginRemedy } = rules;
  return z
    .string()
    .check(({ value: url }) => {
      if (shape.test(url)) {
        if (!hasLogin(url)) return;
        const message = 'the address has a login in it, which must not enter the repo';
        refuse({ message, remedy: loginRemedy, secret: true });
      }
      if (/[@?#]/.test(url) || scan.words(url)) {
        refuse({
          message: `expected ${expected} for "url"`,
          remedy: 'It is not shown here, as it may hold a credential.',
          secret: true,
        });
      }
    })
    .regex(shape, expected);
}
