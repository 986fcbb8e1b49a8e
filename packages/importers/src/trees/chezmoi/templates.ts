import { type Dotfile, notCarried, type Placed, type TemplatePart } from '@niwa/kind/importing';
import {
  allOf,
  anyOf,
  apiValue,
  type Condition,
  given,
  type Machine,
  not,
  TESTED,
  type Value,
} from '@niwa/model';
import { attempt, exactText } from '../../reading.ts';
import { asItStands } from '../as-it-stands.ts';
import { type Environment, evaluate } from '../go-template/evaluate.ts';
import type { Piece } from '../go-template/pieces.ts';
import type { Environments } from './environment.ts';
import { modeOf, type Named } from './names.ts';

const FETCHES_SECRET =
  /\b(onepassword|bitwarden|rbw|lastpass|keepassxc|keeper|keyring|gopass|pass|vault|dashlane|doppler|ejson|decrypt|azureKeyVault|protonPass)|"(op|bw|security|gpg|age|sops)"|secret|token|passw|api_?key|credential/i;

function* everyPiece(pieces: readonly Piece[]): Generator<Piece> {
  for (const piece of pieces) {
    yield piece;
    if ('body' in piece) yield* everyPiece([...piece.body, ...piece.otherwise]);
  }
}

/** The machines on which it prints more than space. On the others chezmoi makes no file. */
function printsWhen(pieces: readonly Piece[]): Condition {
  return anyOf(
    ...pieces.map((piece): Condition => {
      if (piece.type !== 'section') return piece.type !== 'text' || piece.text.trim() !== '';
      const { test, body, otherwise } = piece;
      return anyOf(allOf(test, printsWhen(body)), allOf(not(test), printsWhen(otherwise)));
    }),
  );
}

/** `{{ if eq .chezmoi.os "darwin" }}` is `os_darwin`. */
function sectionName(source: string): string {
  const words = source
    .replace(/\bne\b/g, 'not')
    .replace(/lookPath|stat/g, 'has')
    .match(/[A-Za-z\d]+/g);
  const telling = words?.filter(
    (word) => !/^(else|if|with|eq|and|chezmoi|joinPath|homeDir|printf|s)$/.test(word),
  );
  return (telling ?? []).slice(0, 5).join('_');
}

/** `dropped` hears of text that is off with this machine's data, and cannot be kept for others. */
function partsOf(pieces: readonly Piece[], known: Condition, dropped: () => void): TemplatePart[] {
  return pieces.flatMap((piece): TemplatePart | TemplatePart[] => {
    if (piece.type === 'text') return piece.text;
    if (piece.type === 'slot') return { name: piece.slot.name, value: piece.slot.value };
    if (piece.type === 'unknown') return notCarried(piece.reason);
    const { test, body, otherwise } = piece;
    const isBeyondReach = (each: Piece): boolean =>
      each.type === 'unknown' || (each.type === 'slot' && each.slot.isSecret === true);
    if (typeof test === 'boolean' && [...everyPiece(test ? otherwise : body)].some(isBeyondReach)) {
      dropped();
      return partsOf(test ? body : otherwise, known, dropped);
    }
    // A section around it may have asked the same.
    const left = typeof test === 'boolean' ? undefined : given(known, test);
    if (typeof left === 'boolean') return partsOf(left ? body : otherwise, known, dropped);
    if ([...body, ...otherwise].every((each) => each.type === 'text' && each.text === ''))
      return [];
    return {
      name: sectionName(piece.source),
      value: typeof test === 'boolean' ? test : apiValue(TESTED, test as Value),
      body: partsOf(body, allOf(known, left ?? true), dropped),
      otherwise: partsOf(otherwise, left ? allOf(known, not(left)) : known, dropped),
    };
  });
}

/** A template as one of niwa's, if need be with this machine's data alone. Failing that, the file that it has made here. */
export function fromTemplate(
  machine: Machine,
  { live: environment, stored }: Pick<Environments, 'live' | 'stored'>,
  place: Placed,
  named: Named,
): Dotfile {
  const template = exactText(machine, place.from);
  const anywhere = evaluate(template, environment, place.when);
  const when = allOf(place.when ?? true, named.has.has('empty') || printsWhen(anywhere));
  if (when === false) {
    return [...everyPiece(anywhere)].some(
      (each) => each.type === 'section' && typeof each.test === 'boolean',
    )
      ? { ...place, type: 'left', reason: "it comes to nothing with this machine's data" }
      : { ...place, type: 'needless', reason: 'it comes to nothing on a Mac and on Linux' };
  }

  const texts = new Set([template]);
  const noted = (text: string | undefined): string | undefined => {
    texts.add(text ?? '');
    return text;
  };
  const noting: Environment = {
    ...environment,
    template: (name) => noted(environment.template(name)),
    file: (path) => noted(environment.file(path)),
  };
  const pieces = evaluate(template, noting, when);
  let { caveat } = place;
  const made = attempt(() =>
    partsOf(pieces, true, () => {
      caveat = "it is carried without a part that is off with this machine's data";
    }),
  );
  const file = { ...place, when, caveat, mode: modeOf(named, false) };
  if (made.reason === undefined) {
    return made.value.every((part) => typeof part === 'string')
      ? { ...file, type: 'file', content: made.value.join('') }
      : { ...file, type: 'template', parts: made.value };
  }
  if (stored) {
    const caveat = "it is carried with this machine's data for every machine";
    return fromTemplate(machine, { live: stored }, { ...place, caveat }, named);
  }
  const actions = [...texts].flatMap((text) => text.match(/\{\{.*?\}\}/gs) ?? []);
  const sources = [...everyPiece(pieces)].flatMap((each) => ('source' in each ? each.source : []));
  const mayHoldSecret =
    named.has.has('private') || FETCHES_SECRET.test([...sources, ...actions].join('\n'));
  return asItStands(machine, file, made.reason, mayHoldSecret);
}
