import type { Failure, Message } from './reports.ts';

/** All that a method rejects with. A step that fails is in its run's report instead. */
export class SdkError extends Error {
  override readonly name: 'SdkError' = 'SdkError';
  /**
   * `config`: the config has a mistake. `usage`: the call was refused. `journal`: niwa's records
   * cannot be read. `busy`: another run holds the lock. `machine`: anything else.
   */
  readonly code: Failure['code'];
  readonly diagnostics: readonly Message[];

  constructor({ code, diagnostics }: Failure, cause?: unknown) {
    super(diagnostics.map(({ message }) => message).join('\n'), { cause });
    this.code = code;
    this.diagnostics = diagnostics;
  }
}
