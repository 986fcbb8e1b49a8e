import { isUtf8 } from 'node:buffer';
import { sha256 } from '@niwa/files';
import type { Dict, Machine, Suggestion, TextChange, Vault } from '@niwa/model';
import { merge } from './bases.ts';
import { type Answer, type Changed, modeField, rewriting } from './changed.ts';
import { describeShape } from './describe.ts';
import {
  formatMode,
  isExecutable,
  resolvePath,
  SELF,
  satisfies,
  shapeOf,
  textAt,
  withExecutable,
} from './entry.ts';
import type { ModeChanges } from './mode-changes.ts';
import { linkPath } from './new-lines.ts';
import { inRepo } from './sources.ts';
import { bearsSecret, HOLDS_A_SECRET, recipeOf } from './spec.ts';

/** More than this does not belong in a string in a config. */
const MOST_INLINE_BYTES = 64 * 1024;

const MODE_CAME_EARLIER = 'it had this mode before its line was applied as it stands';

/** From the config's text to the live one. A part of the way leaves the mode as it is declared. */
function textChange(
  machine: Machine,
  { key, actual }: Changed,
  before: string | undefined,
  taking: TextChange['taking'],
): TextChange | undefined {
  const after = textAt(machine, machine.locate(key), actual.bytes);
  return before === undefined || after === undefined ? undefined : { before, after, taking };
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
    const { privileged } = declared.spec;
    const merged = {
      spec: { source, ...kept, ...(privileged && { privileged }) },
      bytes: actual.bytes,
    };
    return { ...rewriting(changed, state, fields, [{ to, content: text, digest, mode }]), merged };
  }

  const followsLive = declared.spec.mode === undefined;
  const copy = {
    to,
    content: { copyOf: live },
    digest: actual.bytes ?? '',
    mode: followsLive ? withExecutable(mode, isExecutable(actual.stat.mode)) : mode,
  };
  const taking = (content: string): Answer => {
    const digest = sha256(content);
    const state = { spec: declared.spec, bytes: digest };
    return rewriting(changed, state, {}, [{ to, content, digest, mode }]);
  };
  return {
    ...rewriting(changed, actual, modeField(changed), [copy]),
    textChange: () => textChange(machine, changed, textAt(machine, file, declared.bytes), taking),
  };
}

function fromContent(machine: Machine, changed: Changed): Answer {
  const { key, declared, actual } = changed;
  if (declared.bytes === actual.bytes) return rewriting(changed, actual, modeField(changed));
  const bytes =
    actual.stat.size > MOST_INLINE_BYTES ? undefined : machine.files.read(machine.locate(key));
  if (!bytes || !isUtf8(bytes)) {
    return { obstacle: 'it no longer fits in a string; declare it with a source instead' };
  }
  const before = typeof declared.spec.content === 'string' ? declared.spec.content : undefined;
  const taking = (content: string): Answer =>
    rewriting(changed, { spec: declared.spec, bytes: sha256(content) }, { content });
  return {
    ...rewriting(changed, actual, {
      content: Buffer.from(bytes).toString(),
      ...modeField(changed),
    }),
    textChange: () => textChange(machine, changed, before, taking),
  };
}

/** A folder's line with no `mode` has no table to put one in, so it is written anew. */
function fromFolder(changed: Changed): Answer {
  const { identity, declared, actual } = changed;
  const { rewrite } = rewriting(changed, actual, modeField(changed));
  if (!rewrite || declared.spec.mode !== undefined) return { rewrite };
  return { rewrite: { ...rewrite, replaces: [identity], near: declared.location } };
}

/** An app that saves by renaming leaves a file where the link was, and the repo never hears of it. */
function fromSavedOver(machine: Machine, changed: Changed): Answer | undefined {
  const { key, declared, actual } = changed;
  const { to } = declared.spec;
  const stat = to?.startsWith(SELF) ? machine.files.follow(resolvePath(machine, to)) : undefined;
  if (!to || stat?.type !== 'file' || actual.bytes === undefined) return undefined;
  const content = { copyOf: machine.locate(key) };
  const copy = { to: inRepo(to), content, digest: actual.bytes, mode: stat.mode };
  return {
    ...rewriting(changed, declared, {}, [copy]),
    // With the file acknowledged, the link is ordinary pending work.
    acknowledges: actual,
    caution: `a file has taken the link's place; once its bytes are in ${copy.to}, the next apply restores the link`,
  };
}

async function answer(machine: Machine, changed: Changed, vault?: Vault): Promise<Answer> {
  const { declared, actual } = changed;
  if (declared.spec.absent)
    return { obstacle: 'its line says that nothing is there; to keep it, delete that line' };
  if (actual.spec.spelling)
    return {
      obstacle: `it is spelt ${actual.spec.spelling} on the disk; change its line or its source by hand`,
    };
  const [found, recipe] = [shapeOf(machine, actual), recipeOf(declared)];
  if (recipe && vault && found.type === 'file')
    return (await import('./from-recipe.ts')).fromRecipe(machine, vault, changed, recipe);
  if (actual.secret || bearsSecret(declared)) return { obstacle: HOLDS_A_SECRET };
  const savedOver = fromSavedOver(machine, changed);
  if (savedOver) return savedOver;
  if (found.type !== declared.kind) {
    const what = found.type === 'file' ? 'a file' : describeShape(machine, found);
    return { obstacle: `${what} is there now, which that line cannot say` };
  }
  if (found.type === 'link') return rewriting(changed, actual, { to: linkPath(machine, found.to) });
  if (found.type === 'directory') return fromFolder(changed);
  const source = declared.spec.source;
  return source ? fromSource(machine, changed, source) : fromContent(machine, changed);
}

/** A missing file is put back by apply, so only one that is there has anything to say. */
export async function toSource(
  machine: Machine,
  lookup: Omit<Changed, 'declared' | 'actual'> & Partial<Changed>,
  modes: ModeChanges,
  vault?: Vault,
): Promise<Suggestion | undefined> {
  const { key, declared, actual } = lookup;
  if (!declared || !actual) return undefined;
  const earlier = actual.unstated ? modes.earlierMode(key) : undefined;
  const isOnlyMode =
    actual.unstated && satisfies(shapeOf(machine, actual), shapeOf(machine, declared));
  if (isOnlyMode && earlier === 'secret') return undefined;
  // A mode that needs a decision does not hold up an edit to the bytes.
  const takesUnstatedMode = isOnlyMode || earlier === 'usual';
  const changed = { ...lookup, declared, actual, takesUnstatedMode };
  const said = modes.inFolder(changed, await answer(machine, changed, vault));
  if (!said) return undefined;

  const value = `${actual.bytes ?? actual.context ?? actual.stat.type} ${formatMode(actual.stat.mode)}`;
  const formerly = declared.spec.content === undefined ? undefined : `pull:rendered:${key}`;
  return {
    ...said,
    ...(isOnlyMode && !earlier && { caution: MODE_CAME_EARLIER }),
    ...(actual.secret && { kept: { ...actual, spec: { ...actual.spec, secret: key } } }),
    refusal: { verb: 'pull', value, formerly },
  };
}
