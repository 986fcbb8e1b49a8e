export { secretCalls } from './calls.ts';
export { looksLikeCredential, scanFile, scanForCredentials, scanRepo } from './scan/scan.ts';
export { ESCROW, missingSecret, Secrets } from './vault.ts';
