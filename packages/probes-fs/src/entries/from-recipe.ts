// Pull, for a file that is rendered from a template.
import { sha256 } from '@niwa/files';
import { mergeTexts } from '@niwa/files/hunks';
import {
  apiValue,
  type Claim,
  type Dict,
  formatLocation,
  howToStore,
  type Machine,
  type Vault,
} from '@niwa/model';
import { lineAt, type Tag } from '../template/syntax.ts';
import { type Carried, carry } from '../template/through.ts';
import { type Answer, type Changed, modeField, rewriting } from './changed.ts';
import { formatMode, isExecutable, resolvePath, shapeOf, withExecutable } from './entry.ts';
import { type Filled, type LiveRendering, readRendering } from './live-rendering.ts';
import { render, secretsOf, unrendered } from './recipe.ts';
import { inRepo } from './sources.ts';
import { bearsSecret, type Recipe, type Spec } from './spec.ts';

const OVERLAP = 'both sides changed, and they do not merge; edit its template by hand';

function obstacleOf({ declared }: Changed, { recipe }: Filled, carried: Carried): string {
  const line = declared.location ? formatLocation(declared.location) : 'its line';
  const byHand = `edit ${recipe.file ? inRepo(recipe.file) : line} by hand`;
  if (carried.fault === 'size') return `it is too different from its template; ${byHand}`;
  if (carried.fault === 'spelling')
    return 'the edit has a brace, which niwa.render cannot hold; move the text to a `template` file';
  const tag = 'tags' in carried ? carried.tags[0] : undefined;
  if (!tag || !('tags' in carried))
    return `the edit changes what shares a line with a section tag, as dropping a final newline can; ${byHand}`;
  const place = recipe.file ? ` (${inRepo(recipe.file)}:${lineAt(carried.template, tag.at)})` : '';
  const written = tag.source.trim() + place;
  if (tag.type !== 'value') return `the edit runs across ${written}; ${byHand}`;
  const secret = secretsOf(recipe).get(tag.name);
  const origin = secret ? `the secret "${secret.name}", named at ${line}` : line;
  const next = secret ? `; to keep the new value, ${howToStore(secret)}` : '';
  return `the edit changes ${written}, whose value comes from ${origin}${next}`;
}

/** Lines at a section's edge could belong on either side of its tag, which matters on other machines. */
function cautionOf({ edge }: { readonly edge?: Tag }): string | undefined {
  return (
    edge &&
    `its new lines could belong on either side of ${edge.source.trim()}; see where \`niwa pull\` puts them, or edit the template by hand`
  );
}

/** Why an edited template must stay out of the repo, if it has more of any secret than it had. */
function copiedSecret(read: LiveRendering, base: Filled, template: string): string | undefined {
  const blanks = Array.from(base.secrets, (name) => [name, '\0'] as const);
  const fillings = new Map([...base.fillings, ...blanks]);
  const [before = '', after = ''] = [base.template, template].map((text) =>
    render({ ...base.recipe, template: text }, fillings),
  );
  for (const [telltale, name] of read.telltales) {
    if (after.split(telltale).length <= before.split(telltale).length) continue;
    const own = new Set(render(base.recipe, base.fillings).split('\n'));
    const at = read.live.split('\n').findIndex((line) => line.includes(telltale) && !own.has(line));
    return `${at < 0 ? 'the edit' : `line ${at + 1}`} has a copy of the secret "${name}", which must not enter the repo`;
  }
  return undefined;
}

/** The edit that gives the config this template, and the spec that it then declares. */
function declaring(
  machine: Machine,
  changed: Changed,
  recipe: Recipe,
  takesMode: boolean,
): Answer & { spec: Spec } {
  const { declared, actual } = changed;
  const fields: Dict = takesMode ? modeField(changed) : {};
  const { file, template } = recipe;
  const followsLive =
    takesMode && file && declared.spec.mode === undefined && !bearsSecret(declared);
  const { executable: was, ...rest } = declared.spec;
  const executable = followsLive ? isExecutable(actual.stat.mode) : was;
  const spec: Spec = {
    ...rest,
    content: recipe,
    ...(executable && { executable }),
    ...('mode' in fields && { mode: actual.stat.mode }),
  };
  const state = { spec, bytes: unrendered(recipe) };
  if (!file)
    return {
      ...rewriting(changed, state, { content: apiValue('render', template), ...fields }),
      spec,
    };
  const old = machine.files.follow(resolvePath(machine, file))?.mode ?? 0o644;
  const mode = followsLive ? withExecutable(old, executable === true) : old;
  const copy = { to: inRepo(file), content: template, digest: sha256(template), mode };
  return { ...rewriting(changed, state, fields, [copy]), spec };
}

/** The live file as a claim that still says how it was rendered, and so which secrets it holds. */
function liveClaim(machine: Machine, { actual }: Changed, claim: Claim<Spec>): Claim<Spec> {
  const shape = shapeOf(machine, claim);
  const differs = 'mode' in shape && shape.mode !== undefined && shape.mode !== actual.stat.mode;
  return differs ? { ...claim, spec: { ...claim.spec, mode: actual.stat.mode } } : claim;
}

/** The person's edit is carried into the template that they edited, and merged with today's. */
function merging(
  machine: Machine,
  changed: Changed,
  read: LiveRendering,
  base: Filled,
): Answer | undefined {
  const { acknowledged, actual } = changed;
  const { recipe, syntax } = read.declared;
  const carried = carry(base, read.live);
  if (carried.fault || base.syntax !== syntax) return undefined;
  const copied = copiedSecret(read, base, carried.template);
  if (copied) return { obstacle: copied };
  const template = mergeTexts(base.template, recipe.template, carried.template);
  if (template === undefined) return undefined;
  const moved = ![undefined, actual.stat.mode].includes(acknowledged?.spec.mode);
  const { spec, ...answer } = declaring(machine, changed, { ...recipe, template }, moved);
  const { executable, ...rest } = spec;
  const content = { ...base.recipe, template: carried.template };
  const written = {
    ...rest,
    content,
    ...(executable && isExecutable(actual.stat.mode) && { executable }),
  };
  const merged = { spec: written, bytes: actual.bytes, context: acknowledged?.context };
  return { ...answer, merged: liveClaim(machine, changed, merged), caution: cautionOf(carried) };
}

export async function fromRecipe(
  machine: Machine,
  vault: Vault,
  changed: Changed,
  recipe: Recipe,
): Promise<Answer> {
  const { declared, actual, acknowledged, reveal } = changed;
  if ((actual.secret || bearsSecret(declared)) && (!reveal || machine.unattended))
    return { obstacle: 'it holds a secret, which only `niwa pull` reads' };
  const read = await readRendering(machine, vault, recipe, changed);
  if (typeof read === 'string') return { obstacle: read };

  const base = read.declared;
  const digestOf = (template: string): string =>
    sha256(render({ ...recipe, template }, base.fillings));
  const bothMoved = ![acknowledged?.bytes, actual.bytes].includes(digestOf(recipe.template));
  const merge =
    bothMoved && read.acknowledged && merging(machine, changed, read, read.acknowledged);
  if (merge) return merge;

  const carried = carry(base, read.live);
  if (carried.fault) {
    // Where the config has changed a value, the person has not.
    const written = bothMoved && read.acknowledged;
    const own = written && carry(written, read.live);
    if (!own) return { obstacle: obstacleOf(changed, base, carried) };
    return { obstacle: own.fault ? obstacleOf(changed, written, own) : OVERLAP };
  }
  const copied = copiedSecret(read, base, carried.template);
  if (copied) return { obstacle: copied };

  const { context } = declared;
  const { spec, ...answer } = declaring(
    machine,
    changed,
    { ...recipe, template: carried.template },
    true,
  );
  const live = liveClaim(machine, changed, { spec, bytes: actual.bytes, context });
  if (carried.template === recipe.template && live.spec.mode !== spec.mode) {
    const mode = formatMode(actual.stat.mode);
    return { obstacle: `it holds a secret, and is mode ${mode} only if its line says so` };
  }
  // A plan reads no secret, so it takes any change to the recipe for one to the bytes.
  const seemedMoved = !bothMoved && acknowledged && declared.bytes !== acknowledged.bytes;
  if (seemedMoved) return { ...answer, merged: live, caution: cautionOf(carried) };
  return {
    ...answer,
    acknowledges: live,
    caution: cautionOf(carried),
    textChange: () => ({
      before: recipe.template,
      after: carried.template,
      taking(template) {
        const { spec: part, rewrite } = declaring(machine, changed, { ...recipe, template }, false);
        return { rewrite, acknowledges: { spec: part, bytes: digestOf(template), context } };
      },
    }),
  };
}
