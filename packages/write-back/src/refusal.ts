import { NiwaError } from '@niwa/model';

export function refusal(message: string, remedy?: string): NiwaError {
  return new NiwaError('usage', { message, remedy });
}
