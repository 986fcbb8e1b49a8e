import type { ScriptValue } from '@niwa/kind';
import type { Declaration, Kind } from '@niwa/model';

/** A kind that a config defines, and what a call of the function that it gets back declares. */
export interface OwnKind {
  readonly kind: Kind;
  declaration(args: readonly ScriptValue[]): Promise<Pick<Declaration, 'key' | 'spec' | 'context'>>;
}
