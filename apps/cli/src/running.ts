import type { Running } from '@niwa/sdk/internal/own-install';

export const running = (): Running => ({
  execPath: process.execPath,
  script: process.argv[1] ?? '',
});
