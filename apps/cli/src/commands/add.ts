import { NoEdit, renderStatement } from '@niwa/config-edit';
import { formatIdentity } from '@niwa/identity';
import type { Adder } from '@niwa/kind';
import { suggest } from '@niwa/luau-host';
import { formatLocation, NiwaError, type Resource } from '@niwa/model';
import { type Transaction, transact } from '@niwa/reconcile/engine';
import { ESCROW } from '@niwa/secrets';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { ConfigRepo } from '../git.ts';
import { Interruption } from '../interruption.ts';
import { landEdit, prepareEdit } from '../pulling/edits.ts';
import { ProgressLine } from '../ui/progress.ts';
import type { Terminal } from '../ui/terminal.ts';
import { type Line, tone } from '../ui/text.ts';
import { addSecret } from './add-secret.ts';

export interface AddFlags extends GlobalFlags {
  readonly what: string;
  readonly names: readonly string[];
}

interface Added {
  readonly name: string;
  readonly identities: readonly string[];
  /** Empty when the config had it already. */
  readonly files: readonly string[];
  readonly location?: string;
  readonly notes?: readonly string[];
}

/** The resource that has this key's place already, under this name or another. */
function declaredAs(
  { kinds }: App,
  kind: string,
  key: string,
  resources: readonly Resource[],
): Resource | undefined {
  const placeOf = (name: string): string =>
    kinds.get(kind).identity?.occupies?.(name, undefined).at ?? name;
  const place = placeOf(key);
  return resources.find(({ winner }) => winner.kind === kind && placeOf(winner.key) === place);
}

async function addOne(
  app: App,
  transaction: Transaction,
  kind: string,
  adder: Adder,
  name: string,
): Promise<Added> {
  const resources = await app.evaluate(app.machine);
  const rewrite = await adder.rewrite(
    name,
    resources.flatMap(({ winner }) => winner.source ?? []),
  );
  const keys = [...rewrite.declares.keys()];
  const known = keys.length === 1 ? declaredAs(app, kind, keys[0] ?? '', resources) : undefined;
  const declared = new Set(resources.map(({ identity }) => identity));
  const identities = known ? [known.identity] : keys.map((key) => formatIdentity(kind, key));
  const taken = identities.filter((identity) => declared.has(identity));
  if (taken.length === identities.length) {
    const location = known?.winner.location;
    return { name, identities, files: [], location: location && formatLocation(location) };
  }
  if (taken.length > 0) {
    const message = `${name} holds ${taken[0]}, which is declared already`;
    throw new NiwaError('usage', { message, remedy: 'Add the other files one by one.' });
  }

  const draft = await prepareEdit(app, kind, rewrite, { declared: [] }).catch((error) => {
    if (!(error instanceof NoEdit)) throw error;
    const [form] = rewrite.forms;
    const output = form && renderStatement(form);
    throw new NiwaError('config', { message: `${name} was not added: ${error.message}`, output });
  });
  const items = await transaction.assess([...draft.winners.values()]);
  const secret = items.find(({ actual }) => actual?.secret);
  if (secret)
    throw new NiwaError('usage', {
      message: `niwa wrote a secret into ${secret.identity}, so it must not enter the repo`,
    });
  // The line is written last, so that an install that fails leaves none behind.
  const [short] = await transaction.make([...draft.winners.values()]);
  if (short) {
    const { message = `it is ${short.item.state}`, ...rest } = short.problem ?? {};
    throw new NiwaError('machine', { ...rest, message: `${name} was not added: ${message}` });
  }
  const acknowledging = new Map(
    [...draft.winners].filter(([identity]) => !transaction.hasMade(identity)),
  );
  await landEdit(app, transaction, draft, acknowledging);
  const files = draft.files.map(({ to }) => to);
  const notes = [
    ...(rewrite.notes ?? []),
    ...(await new ConfigRepo(app.machine).leftBehind(files)),
  ];
  return { name, identities, files, notes };
}

function addedLine({ name, identities, files, location }: Added): Line {
  const what =
    identities.length === 1 ? `${identities[0]}` : `${identities.length} files in ${name}`;
  if (files.length === 0) return `${what}: already declared${location ? ` at ${location}` : ''}.`;
  const modules = files.filter((file) => file.endsWith('.luau'));
  return [tone('good', 'Added '), `${what} to ${modules[0]}.`];
}

export async function run(flags: AddFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  if (flags.what === 'secret') {
    const file = await addSecret(app, flags.names);
    const backedUp = app.machine.files.stat(`${app.machine.paths.config}/${ESCROW}`);
    const [name = ''] = flags.names;
    const shadowed = await app.secrets.mayExist({ name, from: 'keychain' });
    const notes = [
      ...(backedUp ? [] : ['Only this machine has its key. Run `niwa seal-key backup`.']),
      ...(shadowed
        ? [
            `The keychain may hold "${name}" too, and that one comes first. To take it out: security delete-generic-password -s niwa -a '${name}'`,
          ]
        : []),
    ];
    if (flags.json)
      terminal.json({
        added: [{ name: flags.names[0], identities: [], files: [file] }],
        notes,
        ok: true,
      });
    else terminal.print([[tone('good', 'Sealed '), `it into ${file}.`], ...notes]);
    return EXIT.ok;
  }
  const kinds = [...app.definitions.values()];
  const { name: kind = '', add: adder } = kinds.find(({ add }) => add?.word === flags.what) ?? {};
  if (!adder) {
    const words = [...kinds.flatMap(({ add }) => add?.word ?? []), 'secret'];
    const remedy = suggest(flags.what, words);
    throw new NiwaError('usage', { message: `niwa cannot add a "${flags.what}"`, remedy });
  }
  await new ConfigRepo(app.machine).refuseMidMerge();
  await app.evaluate(app.machine);

  const progress = new ProgressLine(terminal);
  const interruption = new Interruption();
  const { signal } = interruption;
  const added: Added[] = [];
  const { notes } = await transact(
    app,
    app.writer(),
    { signal, onProgress: progress.report, verb: 'add' },
    async (transaction) => {
      interruption.arm();
      for (const name of flags.names) {
        if (signal.aborted) break;
        const one = await addOne(app, transaction, kind, adder, name);
        added.push(one);
        if (!flags.json) terminal.print([addedLine(one), ...(one.notes ?? [])]);
      }
    },
  ).finally(() => progress.stop());

  if (flags.json) terminal.json({ added, notes, ok: !signal.aborted });
  else terminal.print(notes);
  return signal.aborted ? EXIT.interrupted : EXIT.ok;
}
