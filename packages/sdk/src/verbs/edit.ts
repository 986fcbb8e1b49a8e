import { pickTarget } from '@niwa/identity';
import { type Declaration, formatLocation, NiwaError, type Resource } from '@niwa/model';
import { plan } from '@niwa/reconcile/engine';
import { chosenEditor, runEditor } from '@niwa/write-back/editor';
import type { App } from '../app.ts';
import { usageError } from '../diagnostics.ts';
import type { EditReport } from '../library/reports.ts';
import { ownSource } from '../sources.ts';

async function declaredAs(app: App, target: string): Promise<Resource> {
  const { items, orphans } = await plan(app, app.script.config);
  const known = [...items, ...orphans].map(({ identity }) => identity);
  const identity = pickTarget(target, known, app.kinds, {
    message: `nothing that the config declares matches "${target}"`,
    remedy: 'Run `niwa plan -v` to see every identity, or `niwa edit` alone.',
  });
  const item = items.find((each) => each.identity === identity);
  if (item) return item;
  throw usageError(
    `no line declares ${identity} any more`,
    'Declare it again, or let it go with `niwa remove` or `niwa forget`.',
  );
}

/** Nothing for a folder, which few editors can open. */
function sourceOf(app: App, declaration: Declaration): string | undefined {
  const { machine } = app;
  const file = ownSource(app, declaration);
  const isFile = file && machine.files.follow(`${machine.paths.config}/${file}`)?.type === 'file';
  return isFile ? file : undefined;
}

/** Where to change a resource: its source, or else the line that wins. With no target, the entry file. */
export async function whereToEdit(app: App, target?: string): Promise<EditReport> {
  const { files, paths } = app.machine;
  const at = (file: string): Pick<EditReport, 'file' | 'path'> => ({
    file,
    path: `${paths.config}/${file}`,
  });
  // The config is not run for this, so that one with a mistake can be opened.
  if (target === undefined)
    return { ...at(app.script.entry()), identity: null, line: null, location: null };

  const { identity, winner } = await declaredAs(app, target);
  const { location = { file: app.script.entry(), line: 1 } } = winner;
  const source = sourceOf(app, winner);
  const place = at(source ?? location.file);
  if (!files.follow(place.path)) {
    throw usageError(
      `${identity} is declared in a shared module, at ${formatLocation(location)}`,
      "Change it in that module's own repo, or override it in a host file.",
    );
  }
  const line = source ? null : location.line;
  return { ...place, identity, line, location: formatLocation(location) };
}

/** Waits until the editor ends. Off a terminal, only one that the person has named is started. */
export async function openInEditor(
  app: App,
  { path, line }: EditReport,
  hasTerminal: boolean,
): Promise<void> {
  if (!hasTerminal && !chosenEditor(app.machine)) {
    throw usageError(
      'neither VISUAL nor EDITOR is set, and there is no terminal for vi',
      `Set one of them, or open ${path} yourself.`,
    );
  }
  const failure = await runEditor(app, path, line ?? undefined);
  if (!failure) return;
  throw new NiwaError('machine', {
    message: `the editor failed: ${failure}`,
    remedy: 'What it saved is kept. VISUAL, or else EDITOR, says which one is used.',
  });
}
