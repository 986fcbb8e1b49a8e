import { BREW_PREFIX } from '@niwa/kind/importing';
import { allOf, type Condition, factIs, ON_A_MAC } from '@niwa/model';
import { HOST } from './marks.ts';

const ARM = factIs('arch', 'arm64');

export type Choices = readonly (readonly [when: Condition, text: string])[];

const SYSTEM: Choices = [
  [ON_A_MAC, 'Darwin'],
  [true, 'Linux'],
];
const processor = (onAppleSilicon: string, onIntelMacs: string): Choices => [
  [allOf(ARM, ON_A_MAC), onAppleSilicon],
  [ARM, 'aarch64'],
  [ON_A_MAC, onIntelMacs],
  [true, 'x86_64'],
];
const HOST_NAME: Choices = [[true, HOST]];

/** What these print, on each machine. */
export const ANSWERS = new Map<string, Choices>([
  ['uname', SYSTEM],
  ['uname -s', SYSTEM],
  ['uname -m', processor('arm64', 'x86_64')],
  ['uname -p', processor('arm', 'i386')],
  ['arch', processor('arm64', 'i386')],
  ['uname -n', HOST_NAME],
  ['hostname', HOST_NAME],
  ['hostname -s', HOST_NAME],
  ['scutil --get LocalHostName', HOST_NAME],
  ['brew --prefix', [[true, BREW_PREFIX]]],
]);
