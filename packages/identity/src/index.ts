export { Fold, outranks } from './fold.ts';
export { formatIdentity, Kinds, parseIdentity } from './identity.ts';
export { Occupancy } from './occupancy.ts';
export { occupantsOf } from './occupants.ts';
export {
  asTyped,
  calledBy,
  coveredBy,
  namedBy,
  partOf,
  pickExactly,
  pickTarget,
} from './targets.ts';
