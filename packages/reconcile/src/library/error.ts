/** A run that could not start. Nothing was changed. */
export class ReconcileError extends Error {
  override readonly name = 'ReconcileError';
  /**
   * `config`: the declarations are wrong. `usage`: an argument is. `journal`: the state folder is
   * damaged, or newer. `busy`: another run holds its lock. `machine`: the system refused.
   */
  readonly code: 'config' | 'usage' | 'journal' | 'busy' | 'machine';

  constructor(code: ReconcileError['code'], message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
