export { LOCK_FILE } from '@niwa/kind';
export { type Repinned, updatePins } from '@niwa/write-back';
