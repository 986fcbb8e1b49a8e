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

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
