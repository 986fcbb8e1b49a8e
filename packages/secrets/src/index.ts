export { secretKit } from './kit.ts';
export { scanFile, scanForCredentials, scanRepo } from './scan.ts';
export { ESCROW, missingSecret, Secrets } from './vault.ts';
