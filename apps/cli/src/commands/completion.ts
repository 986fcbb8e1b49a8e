// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shells' own expansions.
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import type { Terminal } from '../ui/terminal.ts';

export interface CompletionFlags extends GlobalFlags {
  readonly shell: keyof typeof SCRIPTS;
}

/** Each asks niwa itself for the words, so none can fall behind its verbs. With none, it offers files. */
const SCRIPTS = {
  zsh: [
    '#compdef niwa',
    '_niwa() {',
    '  local -a found',
    '  found=(${(f)"$(niwa --complete-in zsh "${(j: :)words[1,CURRENT]}" 2>/dev/null)"})',
    '  (( $#found )) || { _files; return }',
    '  # A ~/ that was typed stays as it is, where zsh would quote it and then find no match.',
    "  compset -P '\\~/' && found=(${found#\\~/})",
    '  compadd -a found',
    '}',
    'if [[ $funcstack[1] == _niwa ]]; then _niwa; else compdef _niwa niwa; fi',
  ],
  bash: [
    '_niwa() {',
    '  local word',
    '  COMPREPLY=()',
    '  while IFS= read -r word; do',
    '    COMPREPLY+=("$word")',
    '  done < <(niwa --complete-in bash "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)',
    '}',
    'complete -o default -F _niwa niwa',
  ],
  fish: [
    'function __niwa_finds',
    '  set -g __niwa_found (niwa --complete-in fish (commandline -cp | string collect) 2>/dev/null)',
    '  set -q __niwa_found[1]',
    'end',
    "complete -c niwa -f -n __niwa_finds -a '$__niwa_found'",
  ],
} as const;

export async function run({ shell, json }: CompletionFlags, terminal: Terminal): Promise<ExitCode> {
  if (json) terminal.json({ script: `${SCRIPTS[shell].join('\n')}\n` });
  else terminal.print(SCRIPTS[shell]);
  return EXIT.ok;
}
