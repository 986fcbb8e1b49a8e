import type { LazyResult } from '@niwa/model';
import * as z from 'zod';
import { type Call, defineCall } from './call.ts';
import { ITEMS, isTable, type Reply } from './script.ts';

/** The three ways in which a config may name packages. */
export type Packages =
  | string
  | readonly string[]
  | { readonly name: string; readonly version?: string; readonly optional?: boolean };

/** A table with a list part is a list of names, whatever else it holds. */
export function listPart(value: unknown): unknown {
  return isTable(value) && value[ITEMS]?.length ? value[ITEMS] : value;
}

/** A list that also has named entries is refused, as they would go unheeded. */
function onlyList(value: unknown, { issues }: z.RefinementCtx): unknown {
  const list = listPart(value);
  if (list !== value && isTable(value) && Object.keys(value).length > 0) {
    const message = 'a list of names and nothing else, or { name = … } with its options';
    issues.push({ code: 'custom', message, input: value });
  }
  return list;
}

/** A name, a list of names, or this table. */
export function packageShapes<Table>(
  name: z.ZodString,
  table: z.ZodType<Table>,
  asList: typeof onlyList = onlyList,
): z.ZodType<string | string[] | Table> {
  return z.preprocess(
    asList,
    z.union([name, z.array(name), table], 'a name, a list of names, or { name = … }'),
  );
}

/** Declares each package of any of the three shapes. A list gives a list of results. */
export function eachPackage(
  what: Packages,
  declare: (one: Extract<Packages, { name: string }>) => LazyResult,
): Reply {
  if (typeof what === 'string') return { result: declare({ name: what }) };
  if ('name' in what) return { result: declare(what) };
  return what.map((name) => ({ result: declare({ name }) }));
}

/** A call that declares packages of one kind. */
export function packageCall(
  { name, kind, doc }: Pick<Call, 'name' | 'doc'> & { readonly kind: string },
  packages: z.ZodType<Packages>,
): Call {
  return defineCall({
    name,
    doc,
    parameters: () => ({ what: packages }),
    returns: 'Result & { Result }',
    invoke(scope, { what }) {
      return eachPackage(what, ({ name: key, version, optional }) => {
        const spec = { ...(optional && { optional }), ...(version && { version }) };
        return scope.declare({ kind, key, spec, optional });
      });
    },
  });
}
