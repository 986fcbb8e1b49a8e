import { expect, test } from 'vitest';
import { createMachine } from './machine.ts';
import { looksTheSame, Recorder } from './recorder.ts';

test("a recording notices a variable's change without holding its value", () => {
  const machineWith = (TOKEN) => createMachine({ env: { HOME: '/nowhere', TOKEN } });
  const recorder = new Recorder(machineWith('plum-orchard'));
  recorder.machine.variable('TOKEN');
  const { recording } = recorder;
  expect(JSON.stringify(recording)).not.toContain('plum-orchard');
  const verdicts = ['plum-orchard', 'other'].map((each) =>
    looksTheSame(machineWith(each), recording),
  );
  expect(verdicts).toEqual([true, false]);
});
