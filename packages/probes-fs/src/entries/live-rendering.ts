// A rendered file as it is now, and every secret that may be anywhere in it.
import { type Claim, type Machine, problemOf, SHORTEST_TRACED, type Vault } from '@niwa/model';
import { anyOf } from '../template/edits.ts';
import type { Fillings } from '../template/fill.ts';
import { recover } from '../template/recover.ts';
import { carry, type Rendering } from '../template/through.ts';
import { type Entry, textAt } from './entry.ts';
import { fillingsOf, maskOf, render, secretsOf, syntaxOf } from './recipe.ts';
import { bearsSecret, HOLDS_A_SECRET, type Recipe, recipeOf, type Spec } from './spec.ts';

export interface Filled extends Rendering {
  readonly recipe: Recipe;
}

export interface LiveRendering {
  readonly live: string;
  /** What the config says, with today's secrets. */
  readonly declared: Filled;
  /** What niwa last wrote, with the secrets of that day. */
  readonly acknowledged?: Filled;
  /** Each text that gives a secret away, with the secret's name. */
  readonly telltales: ReadonlyMap<string, string>;
}

export interface Subject {
  readonly key: string;
  readonly actual: Entry;
  readonly acknowledged?: Claim<Spec>;
}

function filled(recipe: Recipe, fillings: Fillings): Filled {
  const secrets = new Set(secretsOf(recipe).keys());
  return { recipe, template: recipe.template, syntax: syntaxOf(recipe), fillings, secrets };
}

function telltalesOf({ recipe, fillings }: Filled): [string, string][] {
  return [...secretsOf(recipe)].flatMap(([name, secret]) => {
    const whole = String(fillings.get(name));
    if (whole === maskOf(secret.name)) return [];
    const parts = whole.split('\n').filter((line) => line.trim().length >= SHORTEST_TRACED);
    const texts = [whole, ...[whole, ...parts].map((text) => text.trim())].filter(Boolean);
    return texts.map((text): [string, string] => [text, secret.name]);
  });
}

/** Reads secrets, so it may raise a dialog. What comes back as text is why they cannot all be known. */
export async function readRendering(
  machine: Machine,
  vault: Vault,
  recipe: Recipe,
  { key, actual, acknowledged }: Subject,
): Promise<LiveRendering | string> {
  const earlier = recipeOf(acknowledged);
  if (actual.secret && !(earlier && bearsSecret(acknowledged))) return HOLDS_A_SECRET;
  const live = textAt(machine, machine.locate(key), actual.bytes);
  if (live === undefined) return 'it is no longer UTF-8 text of a size that niwa compares';

  const revealed = new Map<string, string>();
  try {
    for (const [name, secret] of secretsOf(recipe)) revealed.set(name, await vault.reveal(secret));
  } catch (error) {
    return `its secrets have to be read, to keep them out: ${problemOf(error).message}`;
  }
  const declared = filled(recipe, fillingsOf(recipe, revealed));
  if (!earlier) return { live, declared, telltales: new Map(telltalesOf(declared)) };

  // One that the config no longer names may be gone from the vault too.
  const guesses = new Map<string, string>();
  for (const [name, secret] of secretsOf(earlier))
    guesses.set(name, await vault.reveal(secret).catch(() => maskOf(secret.name)));
  const guessed = filled(earlier, fillingsOf(earlier, guesses));
  const fillings = recover(guessed, acknowledged?.bytes ?? '', live);
  if (!fillings)
    return 'a secret has changed since the last apply, and its old value may be anywhere in the file';
  const written = filled(earlier, fillings);
  const telltales = new Map([declared, guessed, written].flatMap(telltalesOf));
  return { live, declared, acknowledged: written, telltales };
}

/** Whether each secret is still in its place, where anything else may be another secret. */
function keepsSecretsInPlace(rendering: Rendering, live: string): boolean {
  const carried = carry(rendering, live);
  if (carried.fault === 'size') return false;
  return carried.fault !== 'value' || !carried.tags.some(({ name }) => rendering.secrets.has(name));
}

/** The live text and the config's, each with a mask for every secret, or a line in the live one's stead. */
export async function maskedTexts(
  machine: Machine,
  vault: Vault,
  recipe: Recipe,
  subject: Subject,
): Promise<[actual: string, declared: string]> {
  const earlier = recipeOf(subject.acknowledged);
  const isAsWritten = earlier && subject.actual.bytes === subject.acknowledged?.bytes;
  const isUnexplained = subject.actual.secret && !bearsSecret(subject.acknowledged);
  // What has only now become a secret may stand in the earlier text as it is.
  const known = new Set(earlier && Array.from(secretsOf(earlier).values(), ({ name }) => name));
  const hasNew = [...secretsOf(recipe).values()].some(({ name }) => !known.has(name));
  if (isAsWritten && !isUnexplained && !hasNew) return [render(earlier), render(recipe)];

  const read = await readRendering(machine, vault, recipe, subject);
  const hidden = (why: string): [string, string] => [`(not shown: ${why})\n`, render(recipe)];
  if (typeof read === 'string') return hidden(read);
  const { live, declared, acknowledged, telltales } = read;
  const holders = [acknowledged ?? [], declared].flat().filter(({ secrets }) => secrets.size > 0);
  if (holders.length > 0 && !holders.some((each) => keepsSecretsInPlace(each, live)))
    return hidden("what stands in a secret's place has changed");
  const mask = (text: string): string =>
    text.replace(anyOf(telltales.keys()), (found) => maskOf(telltales.get(found) ?? ''));
  return [mask(live), mask(render(recipe, declared.fillings))];
}
