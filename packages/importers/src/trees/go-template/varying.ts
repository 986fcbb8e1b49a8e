// What a variable holds after a block that sets it on some machines only.
import { allOf, anyOf, not } from '@niwa/model';
import {
  Asked,
  asked,
  type Datum,
  Found,
  type Guard,
  type Guarded,
  isSequence,
  isTruth,
  Live,
  partsOf,
  plain,
  truthOf,
  Unknown,
  VaryingList,
  VaryingText,
} from './values.ts';

const MOST_ITEMS = 64;
const MOST_CASES = 12;
const ALWAYS: Guard = { when: true, source: '' };

export function itemsOf(list: Datum | undefined): readonly Guarded<Datum>[] | undefined {
  if (list instanceof VaryingList) return list.items;
  return isSequence(list) ? list.map((item) => ({ ...ALWAYS, item })) : undefined;
}

function runsOf(text: Datum): VaryingText['runs'] | undefined {
  if (text instanceof VaryingText) return text.runs;
  const value = plain(text);
  const item = typeof value === 'string' || value instanceof Live ? partsOf(text) : undefined;
  return item && [{ ...ALWAYS, item }];
}

function under<T>({ when, source }: Guard, all: readonly Guarded<T>[]): Guarded<T>[] {
  return all
    .map((each) => ({ ...each, when: allOf(when, each.when), source: each.source || source }))
    .filter((each) => each.when !== false);
}

/** What both start with is said once, as it is when a block only adds to a list. */
function branched<T>(
  guard: Guard,
  yes: readonly Guarded<T>[] | undefined,
  no: readonly Guarded<T>[] | undefined,
): Guarded<T>[] | undefined {
  if (!yes || !no) return undefined;
  const parting = no.findIndex(
    ({ when, item }, at) => when !== yes[at]?.when || item !== yes[at]?.item,
  );
  const shared = parting < 0 ? no.length : parting;
  const all = [
    ...no.slice(0, shared),
    ...under(guard, yes.slice(shared)),
    ...under({ when: not(guard.when), source: `not ${guard.source}` }, no.slice(shared)),
  ];
  return all.length > MOST_ITEMS ? undefined : all;
}

/** `yes` where the guard holds, and `no` elsewhere. Nothing, unless both are texts, lists or truths. */
export function either(guard: Guard, yes: Datum, no: Datum): Datum | undefined {
  const runs = branched(guard, runsOf(yes), runsOf(no));
  if (runs) return new VaryingText(runs);
  const items = branched(guard, itemsOf(yes), itemsOf(no));
  if (items) return new VaryingList(items);
  const [a, b] = [yes, no].map((each) =>
    typeof plain(each) === 'boolean' || each instanceof Asked ? truthOf(each) : undefined,
  );
  if (a === undefined || b === undefined || a instanceof Unknown || b instanceof Unknown)
    return undefined;
  return asked(anyOf(allOf(guard.when, a), allOf(not(guard.when), b)), [yes, no]);
}

/** The first of these whose guard holds. The last one is for all other machines. */
export function firstOf(cases: readonly Guarded<Datum | undefined>[]): Datum | undefined {
  return cases
    .slice(0, -1)
    .reduceRight(
      (no, { item: yes, ...guard }) =>
        yes === undefined || no === undefined ? undefined : either(guard, yes, no),
      cases.at(-1)?.item,
    );
}

/** Each value that an answer or a varying text takes, and where. Nothing, for anything else, or for too many. */
export function casesOf(datum: Datum): Guarded<Datum>[] | undefined {
  if (datum instanceof Asked) {
    const slot = datum instanceof Found ? datum.slot : undefined;
    if (!slot && !isTruth(datum)) return undefined;
    const source = slot ? `has ${slot.name}` : 'true';
    return [
      { when: datum.condition, source, item: slot ? new Live(slot) : true },
      { when: not(datum.condition), source: `not ${source}`, item: slot ? '' : false },
    ];
  }
  if (!(datum instanceof VaryingText)) return undefined;
  let cases: Guarded<Live['parts']>[] = [{ ...ALWAYS, item: [''] }];
  for (const run of datum.runs) {
    const longer = cases.map(({ when, item }) => ({ ...run, when, item: [...item, ...run.item] }));
    cases = [...under(run, longer), ...under({ when: not(run.when), source: '' }, cases)];
    if (cases.length > MOST_CASES) return undefined;
  }
  return cases.map((each) => ({ ...each, item: new Live(...each.item) }));
}

export function appended({ items }: VaryingList, item: Datum): Datum | undefined {
  return items.length < MOST_ITEMS ? new VaryingList([...items, { ...ALWAYS, item }]) : undefined;
}

/** A mark stands before an item wherever an earlier one is there too. */
export function joined(mark: Datum, { items }: VaryingList): Datum | undefined {
  const runs: Guarded<Live['parts']>[] = [];
  for (const [at, each] of items.entries()) {
    const [between, item] = [partsOf(mark), partsOf(each.item)];
    if (!between || !item) return undefined;
    const follows = anyOf(...items.slice(0, at).map(({ when }) => when));
    runs.push({ when: allOf(each.when, follows), source: 'between', item: between });
    runs.push({ ...each, item });
  }
  return new VaryingText(runs.filter(({ when }) => when !== false));
}
