export { ignoringCtrlC } from '../../../apps/cli/src/interruption.ts';

/** Leaves the signals of the test's own process alone. */
export class Interruption {
  signal = new AbortController().signal;
  arm() {}
}
