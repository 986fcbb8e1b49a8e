export { hasSettled, reader } from './file-reader.ts';
export { filesOnly } from './files-only.ts';
export { host } from './host.ts';
export { createMachine, createWriter, type MachineOptions, variable } from './machine.ts';
export { looksTheSame, Recorder, type Recording } from './recorder.ts';
export { withTemporarySandbox } from './sandbox.ts';
