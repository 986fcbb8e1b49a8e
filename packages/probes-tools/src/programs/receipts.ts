import { readText } from '@niwa/files';
import { type Machine, NiwaError } from '@niwa/model';
import type * as z from 'zod';

/** A file that another tool keeps for itself, or nothing when there is none. */
export function readReceipt<T>(
  machine: Machine,
  file: string,
  shape: z.ZodType<T>,
  parse: (text: string) => unknown = JSON.parse,
): T | undefined {
  const text = readText(machine.files, file);
  try {
    return text === undefined ? undefined : shape.parse(parse(text));
  } catch {
    throw new NiwaError('machine', {
      message: `${machine.abbreviate(file)} is damaged, or in a form that niwa does not know`,
      remedy: 'Repair it with the tool that wrote it.',
    });
  }
}

export async function loadToml(): Promise<(text: string) => unknown> {
  return (await import('@iarna/toml')).default.parse;
}
