export interface GlobalFlags {
  readonly config?: string;
  readonly sandboxDir?: string;
  readonly json?: boolean;
  readonly verbose?: number;
  readonly debug?: boolean;
}

export const EXIT = { ok: 0, failed: 1, pending: 2, interrupted: 130 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
