import type { Machine } from '@niwa/model';

/** The flaw of a tool that has lost one of the programs that its receipt lists. */
export function lostProgram(
  { files, abbreviate }: Machine,
  programs: readonly string[],
): string | undefined {
  const lost = programs.find((file) => !files.follow(file));
  return lost && `its program ${abbreviate(lost)} is gone`;
}
