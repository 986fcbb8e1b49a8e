/** A flag that takes one value. Given twice or empty, it is refused: neither reading is safe. */
export function single(name: string): {
  type: 'string';
  requiresArg: true;
  coerce(value: unknown): string;
} {
  return {
    type: 'string',
    requiresArg: true,
    coerce(value) {
      if (typeof value === 'string' && value !== '') return value;
      throw new Error(`--${name} takes exactly one value`);
    },
  };
}

export const toggle = (describe: string): { type: 'boolean'; describe: string } => ({
  type: 'boolean',
  describe,
});

/** A flag that takes any number of words. */
export function several(
  name: string,
  describe: string,
): { type: 'string'; array: true; describe: string; coerce(values: unknown[]): string[] } {
  return {
    type: 'string',
    array: true,
    describe,
    coerce(values) {
      if (values.every((value) => typeof value === 'string')) return values;
      throw new Error(`there is no --no-${name}`);
    },
  };
}

/** For the verbs that write new lines. */
export const PLACING = {
  to: { ...single('to'), describe: 'Put new lines in this module', conflicts: 'host' },
  host: toggle("Put them in this machine's host file, as overrides if need be"),
} as const;

export const TARGETS = {
  type: 'string',
  array: true,
  demandOption: true,
  describe: 'Identities, keys or paths',
} as const;
