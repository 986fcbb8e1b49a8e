export { Fold, outranks } from './fold.ts';
export { formatIdentity, Kinds, parseIdentity } from './identity.ts';
export { coveredBy, namedBy, pickExactly, pickTarget } from './targets.ts';
