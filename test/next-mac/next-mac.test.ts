// A generated machine is taken in, pushed and cloned. Its real readers must give the same answers on every Mac.
import fc from 'fast-check';
import { describe, test } from 'vitest';
import { PATIENT, seeded } from '../support/runs.ts';
import { hasJudges } from './judges.ts';
import { moveToNextMac, PARTS } from './story.ts';

const generated = Object.entries(PARTS).filter(([, part]) => part.arbitrary);
const machine = fc.record(
  Object.fromEntries(generated.map(([name, part]) => [name, part.arbitrary])),
);

describe.skipIf(!hasJudges())('the next Mac', () => {
  test('behaves as the first, before and after changes by hand', PATIENT, () => {
    // A case takes seconds, so it is not shrunk. The failure's diff names the part that differs.
    fc.assert(fc.property(machine, moveToNextMac), { ...seeded(3), endOnFailure: true });
  });

  test('gets a sealed SSH key that ssh can load, and later the key that replaces it', () => {
    moveToNextMac({ sealedKey: {} });
  });
});
