// The one description of how niwa starts git. Hand it to `machine.query` or `writer.run`.
import type { Command } from './ports.ts';

/**
 * Variables that name another repository, or change what a path means, and outrank `-C`. git sets
 * them for its hooks, and a hook may run niwa. Settings that are passed in the environment stay.
 */
const REDIRECTING_VARIABLES = [
  'GIT_DIR',
  'GIT_COMMON_DIR',
  'GIT_WORK_TREE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_QUARANTINE_PATH',
  'GIT_GRAFT_FILE',
  'GIT_SHALLOW_FILE',
  'GIT_NAMESPACE',
  'GIT_PREFIX',
  'GIT_CONFIG',
  'GIT_LITERAL_PATHSPECS',
  'GIT_GLOB_PATHSPECS',
  'GIT_NOGLOB_PATHSPECS',
  'GIT_ICASE_PATHSPECS',
];

const ENVIRONMENT = {
  ...Object.fromEntries(REDIRECTING_VARIABLES.map((name) => [name, undefined])),
  // Otherwise `git status` rewrites the index, and a read would have changed something.
  GIT_OPTIONAL_LOCKS: '0',
  // Callers tell failures apart by git's English messages.
  LANGUAGE: 'en',
};

/** A program that may not prompt is given no terminal, so ssh cannot ask either. */
const NO_PROMPTS = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never' };

export interface GitCommandOptions extends Omit<Command, 'program' | 'args'> {
  /** The repository's folder, for `git -C`. */
  readonly at?: string;
}

/** git asks for no password unless `mayPrompt` says that somebody is there. `env` has the last word. */
export function gitCommand(args: readonly string[], options: GitCommandOptions): Command {
  const { at, env, ...rest } = options;
  return {
    ...rest,
    program: 'git',
    args: at === undefined ? args : ['-C', at, ...args],
    env: { ...ENVIRONMENT, ...(!rest.mayPrompt && NO_PROMPTS), ...env },
  };
}
