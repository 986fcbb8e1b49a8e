/** How many cases a seeded test tries, and from which seed. Only the deep tests take more than the first of a list. */
export function seeded(quick: number) {
  const { NIWA_PROPERTY_RUNS = quick, NIWA_PROPERTY_SEED = 1 } = process.env;
  return {
    numRuns: Number(NIWA_PROPERTY_RUNS),
    seed: Number(String(NIWA_PROPERTY_SEED).split(',')[0]),
  };
}

/** A long run takes as long as it takes. */
export const PATIENT = process.env.NIWA_PROPERTY_RUNS ? { timeout: 2 ** 31 - 1 } : {};
