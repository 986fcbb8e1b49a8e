import {
  ABSENT,
  type Actual,
  type Dict,
  type Form,
  isList,
  mapEntries,
  Real,
  type Suggestion,
  type Value,
} from '@niwa/model';
import type { Address } from '../shared/address.ts';
import type { Format } from './format.ts';
import type { Spec } from './spec.ts';
import { inline, TOML_SYNTAX } from './syntax.ts';
import { EMPTY_OBJECT, isEmpty, isTable, literal } from './values.ts';

/** Half of a surrogate pair, which JSON can write and UTF-8 cannot. */
const HALF_CHARACTER = /\p{Cs}/u;

/** A value as a line says it. */
export function spelt(format: Format, value: Value): Value {
  const asLiteral = (): Value => literal(inline(format.syntax, value));
  if (isList(value)) return value.map((item) => spelt(format, item));
  if (isTable(value)) {
    if (Object.keys(value).some((name) => HALF_CHARACTER.test(name))) return asLiteral();
    return isEmpty(value) ? EMPTY_OBJECT : mapEntries(value, (item) => spelt(format, item));
  }
  // Only in TOML is a real another type than an integer.
  if (value instanceof Real) return format.syntax === TOML_SYNTAX ? asLiteral() : value.value;
  if (typeof value === 'string') return HALF_CHARACTER.test(value) ? asLiteral() : value;
  const isLarge = typeof value === 'number' && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  return isLarge || typeof value === 'bigint' ? asLiteral() : value;
}

/** The call that declares these keys of one table. */
export function formOf({ kind, usualFile }: Format, { file, path }: Address, fields: Dict): Form {
  const options: Dict = {
    ...(path.length > 0 && { within: path }),
    ...(usualFile !== undefined && file !== usualFile && { file }),
  };
  return { call: kind, args: usualFile === undefined ? [file] : [], fields, options, shared: true };
}

export function suggestionFor(
  format: Format,
  key: string,
  { file, path }: Address,
  { actual, declared }: { readonly actual?: Actual<Spec>; readonly declared?: Actual<Spec> },
): Suggestion {
  const verb = declared ? 'edit' : 'set';
  if (actual?.spec.hidden) {
    const obstacle = declared?.spec.secret
      ? 'it holds a secret, which must not enter the repo'
      : 'its value has a copy of a secret, or looks like a credential';
    return { obstacle, refusal: { verb, value: actual.bytes } };
  }
  const state = actual ?? { spec: { absent: true } };
  const value = state.spec.value === undefined ? ABSENT : spelt(format, state.spec.value);
  const name = declared?.spec.name ?? state.spec.name ?? path.at(-1) ?? '';
  const form = formOf(format, { file, path: path.slice(0, -1) }, { [name]: value });
  return {
    rewrite: { forms: [form], declares: new Map([[key, state]]) },
    refusal: { verb, value },
  };
}
