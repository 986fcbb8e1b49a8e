import { type Actual, type Claim, isList, type Showing, textField } from '@niwa/model';
import { describeMisplacement } from '../shared/placement.ts';
import type { Format } from './format.ts';
import { isSecret, type Spec, valuesAgree } from './spec.ts';
import { inline, spread } from './syntax.ts';
import { isEmpty, isTable, literal, mapLeaves } from './values.ts';

const LONGEST = 60;

export function showing(format: Format): Showing<Spec, Actual<Spec>> {
  const { syntax } = format;
  const shown = ({ spec: { value, hidden } }: Claim<Spec>): NonNullable<Spec['value']> =>
    mapLeaves(value ?? literal(hidden ? '(not shown)' : 'absent'), (leaf) =>
      isSecret(leaf) ? literal(`(the secret ${textField(leaf, 'name')})`) : leaf,
    );
  return {
    describe(claim) {
      const value = shown(claim);
      const text = inline(syntax, value);
      if (text.length <= LONGEST) return text;
      if (isList(value)) return `a list of ${value.length}`;
      return isTable(value)
        ? `a table of ${Object.keys(value).length}`
        : `${text.slice(0, LONGEST - 1)}…`;
    },
    summarise({ declared, actual }) {
      if (!actual || !valuesAgree(format, declared, actual)) return undefined;
      return describeMisplacement(actual.spec) ?? 'its entries are in another order';
    },
    sides({ declared, actual }) {
      const values = [actual, declared].map((claim) => claim && shown(claim));
      if (
        !values.some(
          (value) =>
            value &&
            ((isTable(value) && !isEmpty(value)) || inline(syntax, value).length > LONGEST),
        )
      )
        return undefined;
      const [before, after] = values.map((value) =>
        Buffer.from(value === undefined ? '' : `${spread(syntax, value, '', '  ')}\n`),
      );
      return { actual: before, declared: after };
    },
  };
}
