import { NoEdit, renderStatement } from '@niwa/config-edit';
import { formatIdentity, occupantsOf } from '@niwa/identity';
import type { AddEdit, Adder, AddRewrite } from '@niwa/kind';
import {
  formatLocation,
  groupBy,
  type Location,
  NiwaError,
  type Resource,
  type Rewrite,
} from '@niwa/model';
import type { Transaction } from '@niwa/reconcile/engine';
import { credentialsIn } from './credentials.ts';
import { landEdit, prepareEdit } from './edits.ts';
import { ConfigRepo } from './git.ts';
import { openRepo } from './repo.ts';
import type { RunHooks, Workspace } from './workspace.ts';

export interface Added {
  readonly name: string;
  readonly identities: readonly string[];
  /** Empty when the config had it already. */
  readonly files: readonly string[];
  readonly location?: string;
  readonly notes?: readonly string[];
}

/** The resource that has this key's place already, under this name or another. */
function declaredAs(
  { kinds }: Workspace,
  kind: string,
  key: string,
  resources: readonly Resource[],
): Resource | undefined {
  const placeOf = (name: string): string =>
    kinds.get(kind).identity?.occupies?.(name, undefined).at ?? name;
  const place = placeOf(key);
  return resources.find(({ winner }) => winner.kind === kind && placeOf(winner.key) === place);
}

/** What has been added for one rewrite, and the line that says it. */
interface Declaring extends Added {
  readonly line?: Location;
}

async function addOne(
  workspace: Workspace,
  transaction: Transaction,
  { kind, name, rewrite: rewriteFor }: Required<AddEdit>,
  near?: Location,
): Promise<Added> {
  const resources = await workspace.evaluate(workspace.machine);
  const winners = resources.map(({ winner }) => winner);
  const { companions = [], ...rewrite }: AddRewrite = await rewriteFor({
    winners,
    acknowledged: transaction.acknowledged,
    sources: winners.flatMap(({ source }) => source ?? []),
    occupantAt: occupantsOf(workspace.kinds, winners),
  });
  const edit = { kind, name, rewrite: { near, ...rewrite } };
  const { line, ...own } = await declare(workspace, transaction, edit, resources);

  const parts: Added[] = [own];
  for (const companion of companions) {
    try {
      parts.push(await addOne(workspace, transaction, { kind, ...companion }, line));
    } catch (error) {
      if (!(error instanceof NiwaError)) throw error;
      parts.push({ name, identities: [], files: [], notes: [`${error.message}.`] });
    }
  }
  return {
    ...own,
    identities: parts.flatMap(({ identities }) => identities),
    files: [...new Set(parts.flatMap(({ files }) => files))],
    notes: parts.flatMap(({ notes = [] }) => notes),
  };
}

/** Names every file that has a credential, so that one round mends them all. Callers end the sentence. */
function whyRefused(workspace: Workspace, { copies = [] }: Rewrite, error: NoEdit): string {
  const reason = error.message.replace(/\.$/, '');
  const others = credentialsIn(workspace, copies).filter(
    ({ message }) => !reason.includes(message),
  );
  const byFile = groupBy(others, ({ location }) => location?.file);
  const firsts = Array.from(byFile.values(), ([first]) => first?.message);
  return firsts.length > 0 ? `${reason}. Also, ${firsts.join('; ')}` : reason;
}

/** Makes one rewrite true and writes it, unless the config says it already. */
async function declare(
  workspace: Workspace,
  transaction: Transaction,
  {
    kind,
    name,
    rewrite,
  }: { readonly kind: string; readonly name: string; readonly rewrite: Rewrite },
  resources: readonly Resource[],
): Promise<Declaring> {
  const keys = [...rewrite.declares.keys()];
  const known =
    keys.length === 1 ? declaredAs(workspace, kind, keys[0] ?? '', resources) : undefined;
  const declared = new Set(resources.map(({ identity }) => identity));
  const identities = known ? [known.identity] : keys.map((key) => formatIdentity(kind, key));
  const taken = identities.filter((identity) => declared.has(identity));
  if (taken.length === identities.length) {
    const location = known?.winner.location;
    return {
      name,
      identities,
      files: [],
      notes: rewrite.notes,
      location: location && formatLocation(location),
      line: resources.find(({ identity }) => identity === identities[0])?.winner.location,
    };
  }
  if (taken.length > 0) {
    const message = `${name} holds ${taken[0]}, which is declared already`;
    throw new NiwaError('usage', { message, remedy: 'Add the other files one by one.' });
  }

  const draft = await prepareEdit(workspace, kind, rewrite, { declared: [] }).catch((error) => {
    if (!(error instanceof NoEdit)) throw error;
    const [form] = rewrite.forms;
    const output = form && renderStatement(form);
    const reason = whyRefused(workspace, rewrite, error);
    throw new NiwaError('config', { message: `${name} was not added: ${reason}`, output });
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
    items
      .filter(({ identity }) => !transaction.hasMade(identity))
      .map(({ identity, declared }) => [identity, declared]),
  );
  await landEdit(workspace, transaction, draft, acknowledging);
  const files = draft.files.map(({ to }) => to);
  const notes = [
    ...(rewrite.notes ?? []),
    ...(await new ConfigRepo(workspace.machine).leftBehind(files)),
  ];
  return { name, identities, files, notes, line: items[0]?.winner.location };
}

export interface AddHooks extends RunHooks {
  /** Each stays added even if a later one fails. */
  readonly onAdded?: (added: Added) => void;
}

/** Declares each name and makes it true, as one entry. */
export async function addResources(
  workspace: Workspace,
  kind: string,
  adder: Adder,
  names: readonly string[],
  hooks: AddHooks,
): Promise<{ added: Added[]; notes: readonly string[] }> {
  const repo = await openRepo(workspace);
  // A config that does not load is refused before the lock is taken.
  await workspace.evaluate(workspace.machine);
  const edits: AddEdit[] =
    'edits' in adder
      ? await adder.edits(names)
      : names.map((name) => ({ name, rewrite: (declared) => adder.rewrite(name, declared) }));
  const added: Added[] = [];
  const { notes } = await repo.transact('add', hooks, async (transaction) => {
    for (const edit of edits) {
      if (hooks.signal?.aborted) break;
      const one = await addOne(workspace, transaction, { kind, ...edit });
      added.push(one);
      hooks.onAdded?.(one);
    }
  });
  return { added, notes };
}
