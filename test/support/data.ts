export const DATA = process.env.NIWA_TEST_DATA || undefined;
