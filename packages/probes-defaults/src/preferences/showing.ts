import { type Actual, isDict, isList, type Showing, type Value } from '@niwa/model';
import { formatPlist } from '@niwa/plist';
import type { Address } from './address.ts';
import { appsOf, holdsTiles } from './dock-apps.ts';
import { type Spec, valueIn } from './spec.ts';
import { showValue, typeName } from './values.ts';

export function showing(at: (key: string) => Address): Showing<Spec, Actual<Spec>> {
  return {
    copy(actual) {
      const value = valueIn(actual);
      return value === undefined ? value : formatPlist(value);
    },
    describe: (claim, key) => showValue(at(key), valueIn(claim)),

    summarise({ key, declared, actual }) {
      const [from, to] = [valueIn(actual), valueIn(declared)];
      const types = [from, to].map((value) =>
        value === undefined ? undefined : typeName(value).replace('real', 'integer'),
      );
      const typed = !types.includes(undefined) && types[0] !== types[1];
      const show = (value: Value | undefined): string =>
        showValue(at(key), value) + (typed && value !== undefined ? ` (${typeName(value)})` : '');
      return `${show(from)} → ${show(to)}`;
    },

    sides({ key, declared, actual }) {
      const values = [valueIn(actual), valueIn(declared)];
      if (!values.some((value) => isList(value) || isDict(value))) return undefined;
      const [before, after] = values.map((value) => {
        const apps = holdsTiles(at(key)) ? appsOf(value) : undefined;
        const lines = apps?.map((app) => `${app}\n`).join('');
        return Buffer.from(lines ?? (value === undefined ? '' : formatPlist(value)));
      });
      return { actual: before, declared: after };
    },
  };
}
