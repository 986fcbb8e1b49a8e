export { secretCalls } from './calls.ts';
export { holdsQuerySecret } from './scan/query.ts';
export {
  linesToHide,
  looksLikeCredential,
  MOST_SCANNED_BYTES,
  scanFile,
  scanForCredentials,
  scanRepo,
} from './scan/scan.ts';
export { holdsToken } from './scan/tokens.ts';
export { ESCROW, missingSecret, Secrets } from './vault.ts';
