import { isUtf8 } from 'node:buffer';
import { sha256 } from '@niwa/files';
import {
  below,
  type Claim,
  type Copy,
  type Declaration,
  type Dict,
  type Lookup,
  type Machine,
  type Suggestion,
} from '@niwa/model';
import { merge } from './bases.ts';
import { describeShape } from './describe.ts';
import { type Entry, formatMode, isExecutable, resolvePath, SELF, shapeOf } from './entry.ts';
import { inRepo } from './sources.ts';
import { bearsSecret, recipeOf, type Spec } from './spec.ts';

/** More than this does not belong in a string in a config. */
const MOST_INLINE_BYTES = 64 * 1024;

interface Changed extends Lookup<Spec> {
  readonly declared: Declaration<Spec>;
  readonly actual: Entry;
}

type Answer = Omit<Suggestion, 'refusal'>;

/** Whoever may read it may run it. */
export function withExecutable(mode: number, executable: boolean): number {
  return executable ? mode | 0o100 | ((mode & 0o044) >> 2) : mode & ~0o111;
}

function rewriting(
  { key, declared }: Changed,
  state: Claim<Spec>,
  fields: Dict,
  copies?: Copy[],
): Answer {
  const forms =
    Object.keys(fields).length > 0 ? [{ call: declared.kind, args: [key], fields }] : [];
  return { rewrite: { forms, copies, declares: new Map([[key, state]]) } };
}

function modeField({ declared, actual }: Changed): Dict {
  const mode = declared.spec.mode;
  return mode === undefined || mode === actual.stat.mode
    ? {}
    : { mode: formatMode(actual.stat.mode) };
}

async function fromSource(machine: Machine, changed: Changed, source: string): Promise<Answer> {
  const { key, declared, actual, acknowledged } = changed;
  const [to, file, live] = [inRepo(source), resolvePath(machine, source), machine.locate(key)];
  const mode = machine.files.follow(file)?.mode ?? 0o644;

  const base = acknowledged?.bytes;
  const bothMoved =
    base !== undefined && base !== declared.bytes && declared.bytes !== actual.bytes;
  const text = bothMoved ? await merge(machine, base, file, live) : undefined;
  if (text) {
    const digest = sha256(text);
    // The mode merges too: a person's change to it is taken, and otherwise the config's stands.
    const moved = ![undefined, actual.stat.mode].some((each) => each === acknowledged?.spec.mode);
    const fields = moved ? modeField(changed) : {};
    const state = { spec: 'mode' in fields ? actual.spec : declared.spec, bytes: digest };
    const kept: Dict = declared.spec.mode === undefined ? {} : { mode: actual.stat.mode };
    const merged = { spec: { source, ...kept }, bytes: actual.bytes };
    return { ...rewriting(changed, state, fields, [{ to, content: text, digest, mode }]), merged };
  }

  const followsLive = declared.spec.mode === undefined;
  return rewriting(changed, actual, modeField(changed), [
    {
      to,
      content: { copyOf: live },
      digest: actual.bytes ?? '',
      mode: followsLive ? withExecutable(mode, isExecutable(actual.stat.mode)) : mode,
    },
  ]);
}

function fromContent(machine: Machine, changed: Changed): Answer {
  const { key, declared, actual } = changed;
  if (declared.bytes === actual.bytes) return rewriting(changed, actual, modeField(changed));
  const bytes =
    actual.stat.size > MOST_INLINE_BYTES ? undefined : machine.files.read(machine.locate(key));
  if (!bytes || !isUtf8(bytes)) {
    return { obstacle: 'it no longer fits in a string; declare it with a source instead' };
  }
  return rewriting(changed, actual, {
    content: Buffer.from(bytes).toString(),
    ...modeField(changed),
  });
}

function linkPath(machine: Machine, to: string): string {
  if (!to.startsWith('/')) return /^\.\.?\//.test(to) ? to : `./${to}`;
  const inside = below(machine.paths.config, to);
  return inside ? SELF + inside : machine.abbreviate(to).replace(/^~$/, '~/');
}

async function answer(machine: Machine, changed: Changed): Promise<Answer> {
  const { declared, actual } = changed;
  if (actual.secret || bearsSecret(declared))
    return { obstacle: 'it holds a secret, which must not enter the repo' };
  if (recipeOf(declared)) return { obstacle: 'it is rendered from a template' };
  const found = shapeOf(machine, actual);
  if (found.type !== declared.kind) {
    const what = found.type === 'file' ? 'a file' : describeShape(machine, found);
    return { obstacle: `${what} is there now, which that line cannot say` };
  }
  if (found.type === 'link') return rewriting(changed, actual, { to: linkPath(machine, found.to) });
  if (found.type === 'directory') return rewriting(changed, actual, modeField(changed));
  const source = declared.spec.source;
  return source ? fromSource(machine, changed, source) : fromContent(machine, changed);
}

/** A missing file is put back by apply, so only one that is there has anything to say. */
export async function toSource(
  machine: Machine,
  lookup: Lookup<Spec> & { readonly declared?: Declaration<Spec>; readonly actual?: Entry },
): Promise<Suggestion | undefined> {
  const { key, declared, actual } = lookup;
  if (!declared || !actual) return undefined;
  const value = `${actual.bytes ?? actual.context ?? actual.stat.type} ${formatMode(actual.stat.mode)}`;
  const formerly = declared.spec.content === undefined ? undefined : `pull:rendered:${key}`;
  return {
    ...(await answer(machine, { ...lookup, declared, actual })),
    refusal: { verb: 'pull', value, formerly },
  };
}
