import type * as z from 'zod';
import { type Call, defineCall } from './call.ts';
import { ITEMS, isTable, type Reply } from './script.ts';

/** The three ways in which a config may name packages. */
export type Packages =
  string | readonly string[] | { readonly name: string; readonly optional?: boolean };

/** A table with a list part is a list of names, whatever else it holds. */
export function listPart(value: unknown): unknown {
  return isTable(value) && value[ITEMS]?.length ? value[ITEMS] : value;
}

/** A call that declares packages of one kind. A list gives a list of results. */
export function packageCall(
  { name, kind, doc }: Pick<Call, 'name' | 'doc'> & { readonly kind: string },
  packages: z.ZodType<Packages>,
): Call {
  return defineCall({
    name,
    doc,
    parameters: { what: packages },
    returns: 'Result & { Result }',
    invoke(scope, { what }) {
      const declare = (key: string, optional?: boolean): Reply => ({
        result: scope.declare({ kind, key, spec: optional ? { optional } : {}, optional }),
      });
      if (typeof what === 'string') return declare(what);
      return 'name' in what ? declare(what.name, what.optional) : what.map((each) => declare(each));
    },
  });
}
