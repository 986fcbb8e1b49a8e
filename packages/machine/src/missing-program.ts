import type { Completion, Problem } from '@niwa/model';

/** What to do about the programs that niwa itself calls, and that a Mac may lack. */
const REMEDIES: ReadonlyMap<string, string> = new Map([
  ['git', 'Install it, on a Mac with `xcode-select --install`, then run niwa again.'],
]);

export function notOnPath(program: string): string {
  return `${program} is not on PATH`;
}

/** What is wrong and what to do, if a command failed because there is no such program. */
export function missingProgram(program: string, { failure }: Completion): Problem | undefined {
  if (failure !== notOnPath(program)) return undefined;
  const remedy =
    REMEDIES.get(program) ?? 'Install it, or put its folder on PATH, then run niwa again.';
  return { message: failure, remedy };
}
