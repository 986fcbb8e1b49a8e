import { defineCall, keyValues, refuse, toValue } from '@niwa/kind';
import { type Form, mergeResults } from '@niwa/model';
import * as z from 'zod';
import { type Spec, spec } from './gvariant.ts';

export const NAME = 'gsettings';

const KEY = /^[a-z][a-z\d-]*$/;
const schema = z
  .string()
  .regex(
    /^\w[\w.-]*(:(\/[^\s/\0]+)+\/)?$/,
    'a schema such as "org.gnome.desktop.interface", with ":/its/path/" if it needs one',
  );

export const call = defineCall({
  name: NAME,
  doc: 'Keys of a GNOME schema, as in `("org.gnome.desktop.interface", { ["clock-format"] = "24h" })`. On a Mac they are skipped.',
  parameters: () => ({ schema, values: keyValues }),
  invoke(scope, { schema: id, values: table }) {
    const results = Object.entries(table).map(([name, written]) => {
      if (!KEY.test(name))
        refuse({
          message: `"${name}" is not a key, which has only small letters, digits and hyphens`,
          remedy: 'Write it as in ["clock-format"] = "24h".',
          mark: name,
        });
      const { data } = spec.safeParse(toValue(written, name));
      if (data === undefined)
        refuse({ message: `${name} is not a boolean, a number, a string or a list`, mark: name });
      return scope.declare({ kind: NAME, key: `${id}:${name}`, spec: data });
    });
    return { result: mergeResults(results) };
  },
});

export function formOf(id: string, name: string, value: Spec): Form {
  return { call: NAME, args: [id], fields: { [name]: value }, shared: true };
}
