export const GLOBAL_DOMAIN = 'NSGlobalDomain';

const GLOBAL_SPELLINGS =
  /^(-g|-globalDomain|NSGlobalDomain|\.GlobalPreferences|Apple Global Domain)$/i;

/** The one spelling of a preference domain, of the many that `defaults` takes. */
export function normaliseDomain(spelling: string): string {
  const domain = spelling.replace(/(?<=.)\.plist$/, '').replace(/^~\/Library\/Preferences\//, '');
  return GLOBAL_SPELLINGS.test(domain) ? GLOBAL_DOMAIN : domain;
}
