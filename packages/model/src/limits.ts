const MB = 1024 * 1024;

/** Past one of these, niwa refuses at once and names the limit. */
export const LIMITS = {
  scriptFileBytes: 4 * MB,
  plistBytes: 64 * MB,
  nesting: 32,
  resources: 100_000,
  scriptMemoryBytes: 256 * MB,
  scriptMilliseconds: 10_000,
} as const;

/** `toLocaleString` would do, but loading the locale takes as long as a whole plan. */
export function thousands(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
