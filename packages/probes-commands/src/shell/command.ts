import type { Command } from '@niwa/model';

export const USUAL_SECONDS = 10 * 60;

/** What a config asks to have run: text for the shell, or a program and its arguments. */
export type Invocation = string | readonly [program: string, ...args: string[]];

/** The one place where text reaches a shell, and it is only ever a command that the config wrote. */
export function commandOf(invocation: Invocation, seconds: number): Command {
  const [program, ...args] =
    typeof invocation === 'string' ? (['/bin/sh', '-c', invocation] as const) : invocation;
  return { program, args, seconds, keepsPath: true };
}

/** As a person would type it. Words are quoted, which keeps two different lists apart. */
export function commandLine(invocation: Invocation): string {
  if (typeof invocation === 'string') return invocation;
  return invocation
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(' ');
}
