/** Declared as a value, says that the resource must not exist. `null` is a value like any other. */
export const ABSENT: unique symbol = Symbol.for('niwa.absent');
