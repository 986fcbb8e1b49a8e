import { thousands } from '@niwa/model';

export { formatLocation, thousands } from '@niwa/model';

export function count(amount: number, noun: string): string {
  return `${thousands(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}
