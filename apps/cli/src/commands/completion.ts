// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shells' own expansions.
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface CompletionFlags extends GlobalFlags {
  readonly shell: keyof typeof SCRIPTS;
}

/** Each asks niwa itself for the words, so none can fall behind its verbs. */
const SCRIPTS = {
  zsh: [
    '#compdef niwa',
    '_niwa() {',
    '  local -a found',
    '  found=(${(f)"$(niwa --complete "${(@)words[2,CURRENT]}")"})',
    '  compadd -a found || _files',
    '}',
    'if [[ $funcstack[1] == _niwa ]]; then _niwa; else compdef _niwa niwa; fi',
  ],
  bash: [
    '_niwa() {',
    '  COMPREPLY=($(compgen -W "$(niwa --complete "${COMP_WORDS[@]:1:COMP_CWORD}")" -- "${COMP_WORDS[COMP_CWORD]}"))',
    '}',
    'complete -o default -F _niwa niwa',
  ],
  fish: [
    "complete -c niwa -a '(niwa --complete (commandline -opc)[2..] (commandline -ct | string collect -a))'",
  ],
} as const;

export async function run({ shell, json }: CompletionFlags, terminal: Terminal): Promise<ExitCode> {
  if (json) terminal.json({ script: `${SCRIPTS[shell].join('\n')}\n` });
  else terminal.print(SCRIPTS[shell]);
  return EXIT.ok;
}
