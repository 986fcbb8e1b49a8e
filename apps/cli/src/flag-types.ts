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
