// Each edit of a table reads all of it, so requests for the fields of one table are made as one edit.
import { type Form, formatLocation, orderedRecord } from '@niwa/model';
import type { EditRequest } from './draft.ts';

type Batch = [EditRequest, ...EditRequest[]];

/** All that decides which table a request goes to, as text. Nothing, if it is not for fields that share one. */
function targetOf({ forms, declared, near }: EditRequest): string | undefined {
  if (!forms.every(({ shared, nested, item }) => shared && !nested && item === undefined))
    return undefined;
  const lines = declared.flatMap(({ declarations }) =>
    declarations.map(({ location }) => location),
  );
  return JSON.stringify([
    forms.map(({ call, args, options, reorders }) => [call, args, options, reorders]),
    [near, ...lines].map((location) => location && formatLocation(location)),
  ]);
}

const namesOf = ({ forms }: EditRequest): string[] => Object.keys(forms[0]?.fields ?? {});

/** Neighbours for one table. A name that a batch has already starts another, as it would replace that field. */
export function inBatches(requests: readonly EditRequest[]): Batch[] {
  const batches: Batch[] = [];
  let names = new Set<string>();
  let lastTarget: string | undefined;
  for (const request of requests) {
    const [batch, target] = [batches.at(-1), targetOf(request)];
    const joins =
      target !== undefined &&
      target === lastTarget &&
      batch?.[0].isKin === request.isKin &&
      !namesOf(request).some((name) => names.has(name));
    if (joins) batch.push(request);
    else {
      batches.push([request]);
      names = new Set();
    }
    for (const name of namesOf(request)) names.add(name);
    lastTarget = target;
  }
  return batches;
}

export function merged(batch: Batch): EditRequest {
  const [first] = batch;
  if (batch.length === 1) return first;
  const forms = first.forms.map((form, at): Form => {
    const alike = batch.flatMap((request) => request.forms[at] ?? []);
    return {
      ...form,
      fields: orderedRecord(alike.flatMap(({ fields = {} }) => Object.entries(fields))),
      without: alike.flatMap(({ without = [] }) => without),
    };
  });
  return { ...first, forms, declared: batch.flatMap(({ declared }) => declared) };
}
