import type { Machine, Observation } from '@niwa/model';

/** A program that a kind cannot be read without, and how to get it. */
export interface Need {
  readonly program: string;
  readonly remedy: string;
}

/** The packages that bring a program of another name than their own. */
const PROGRAMS = new Map([
  ['node', 'npm'],
  ['rust', 'cargo'],
  ['golang-go', 'go'],
  ['visual-studio-code', 'code'],
  ['visual-studio-code@insiders', 'code-insiders'],
  ['vscodium', 'codium'],
]);

/** Whether a package of this name, from any package manager, is known to bring that program. */
export function brings(name: string, program: string): boolean {
  return name === program || PROGRAMS.get(name) === program;
}

/** What is observed while that program is missing. An earlier step that brings it makes this `pending`. */
export function lacking(machine: Machine, need: Need | undefined): Observation<never> | undefined {
  if (!need || machine.findProgram(need.program)) return undefined;
  const problem = { message: `${need.program} is not on PATH`, remedy: need.remedy };
  return { status: 'unknown', problem, lacks: need.program };
}
