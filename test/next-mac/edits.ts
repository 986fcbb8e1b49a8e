import fc from 'fast-check';

/** A list of items with distinct names, and what it has become after a person has edited it. */
export function editedList(item, nameOf, { maxLength = 6 } = {}) {
  const place = fc.nat(11);
  const edit = fc.oneof(
    { weight: 3, arbitrary: fc.record({ insert: item, at: place }) },
    { weight: 3, arbitrary: fc.record({ move: place, at: place }) },
    { weight: 1, arbitrary: fc.record({ drop: place }) },
  );
  return fc
    .tuple(
      fc.uniqueArray(item, { selector: nameOf, minLength: 2, maxLength }),
      fc.array(edit, { minLength: 1, maxLength: 4 }),
    )
    .map(([before, edits]) => ({
      before,
      after: edits.reduce((list, each) => edited(list, each, nameOf), before),
    }));
}

/** An inserted item whose name is taken replaces the item of that name. The last item is never dropped. */
function edited(list, { insert, move, drop, at }, nameOf) {
  if (insert) {
    const taken = list.findIndex((each) => nameOf(each) === nameOf(insert));
    return taken < 0 ? list.toSpliced(at % list.length, 0, insert) : list.with(taken, insert);
  }
  const from = (move ?? drop) % list.length;
  const rest = list.toSpliced(from, 1);
  if (move !== undefined) return rest.toSpliced(at % list.length, 0, list[from]);
  return rest.length > 0 ? rest : list;
}
