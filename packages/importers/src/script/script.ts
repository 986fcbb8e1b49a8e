import { type Finding, type Importer, unreadable } from '@niwa/kind/importing';
import { isZsh, runFunction, runSource, startOf } from './calls.ts';
import { run } from './compound.ts';
import { UNKNOWN } from './marks.ts';
import { Shell } from './shell.ts';
import { Source } from './source.ts';
import type { Place } from './tree.ts';

/** What is in a function that nothing calls is listed, not dropped. */
function listUncalled(shell: Shell): void {
  for (const [body, definition] of [...shell.uncalled]) {
    if (shell.called.has(body)) continue;
    shell.ledger.unreached = `it is in the function ${definition.name}, which is never called`;
    shell.within(definition.context, () =>
      shell.flow.under(false, () => runFunction(shell, definition, [UNKNOWN])),
    );
  }
}

/** What a script would do, if run with no arguments. With a `place`, the files beside it are followed. */
export function readScript(
  file: string,
  text: string,
  importers: readonly Importer[],
  place?: Place,
): Finding[] {
  const source = new Source(file, text);
  if (source.broken && source.script.commands.length === 0) {
    throw unreadable(
      { file, line: source.broken.line },
      `it is not a script that bash would run: ${source.broken.message}`,
      'Correct that line, or take it out.',
    );
  }
  const context = { source, isZsh: isZsh({ file, text }), functions: new Map(), stack: [file] };
  const shell = new Shell(context, importers, place, run);
  const { tree, variables } = shell;
  variables.binding({ ...startOf(tree.script, []), PWD: [tree.start] }, () => {
    runSource(shell, source);
    listUncalled(shell);
  });
  const findings = shell.ledger.findings();
  return [...findings, { ...source.rest(), topic: findings.at(-1)?.topic ?? 'system' }];
}
