const UNITS: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, h: 3600 };

export const DURATION: RegExp = /^(\d{1,9})(ms|s|m|h)$/;
export const A_DURATION = 'a duration such as "30s", "10m" or "2h"';

export function secondsOf(duration: string): number {
  const [, amount, unit = ''] = DURATION.exec(duration) ?? [];
  return Number(amount) * (UNITS[unit] ?? Number.NaN);
}
