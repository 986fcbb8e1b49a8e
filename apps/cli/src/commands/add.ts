import { usageError } from '@niwa/sdk/internal/diagnostics';
import { type Added, add, addableWords, addSecret } from '@niwa/sdk/internal/verbs/add';
import type { Placing } from '@niwa/write-back';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { open } from '../open.ts';
import { attended } from '../ui/progress.ts';
import type { Terminal } from '../ui/terminal.ts';
import { type Line, tone } from '../ui/text.ts';

export interface AddFlags extends GlobalFlags, Placing {
  readonly what: string;
  readonly names: readonly string[];
}

export async function whatCanBeAdded(): Promise<string> {
  const words = await addableWords();
  return `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}

/** What came along, such as a folder's mode, is of another kind, and is not counted with the files or the keys. */
function whatWasAdded(word: string, { name, identities }: Added): string {
  const kind = `${identities[0]?.split(':')[0]}:`;
  const own = identities.filter((identity, at) => at === 0 || identity.startsWith(kind));
  const along = identities.slice(1).filter((identity) => !identity.startsWith(kind));
  const main =
    own.length === 1 ? `${own[0]}` : `${own.length} ${word.replace(/s?$/, 's')} in ${name}`;
  if (along.length === 0) return main;
  return `${main} and ${along.length === 1 ? along[0] : `${along.length} other resources`}`;
}

function addedLine(word: string, added: Added): Line {
  const { files, location } = added;
  const what = whatWasAdded(word, added);
  if (files.length === 0) return `${what}: already declared${location ? ` at ${location}` : ''}.`;
  // A file that joins a folder's source needs no line.
  const copied = files.length === 1 ? files[0] : "its folder's source";
  const module = files.find((file) => file.endsWith('.luau'));
  return [tone('good', 'Added '), `${what} to ${module ?? copied}.`];
}

export async function run(flags: AddFlags, terminal: Terminal): Promise<ExitCode> {
  const { what, names, json, to, host } = flags;
  const app = await open(flags, terminal);
  if (what === 'secret') {
    if (to || host) throw usageError('a secret has no line, so --to and --host do not apply');
    const { file, notes } = await addSecret(app, names, (name) =>
      terminal.askHidden(`The value of ${name}:`, { all: true }),
    );
    if (json)
      terminal.json({
        added: [{ name: names[0], identities: [], files: [file] }],
        notes,
        ok: true,
      });
    else terminal.print([[tone('good', 'Sealed '), `it into ${file}.`], ...notes]);
    return EXIT.ok;
  }

  const onAdded = (one: Added): void =>
    terminal.print(json ? [] : [addedLine(what, one), ...(one.notes ?? [])]);
  const report = await attended(terminal, async (hooks) => ({
    ...(await add(app, what, names, { ...hooks, onAdded, to, host })),
    ok: !hooks.signal.aborted,
  }));
  if (json) terminal.json(report);
  else terminal.print(report.notes);
  return report.ok ? EXIT.ok : EXIT.interrupted;
}
