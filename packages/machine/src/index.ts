export { createMachine, createWriter, type MachineOptions, variable } from './machine.ts';
export { missingProgram } from './missing-program.ts';
export { withTemporarySandbox } from './sandbox.ts';
export { type Testimony, Witness } from './witness.ts';
