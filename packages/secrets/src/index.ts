export { secretCalls } from './calls.ts';
export { Gate } from './gate.ts';
export { scanRepo } from './repo-scan.ts';
export { holdsQuerySecret } from './scan/query.ts';
export { holdsToken } from './scan/tokens.ts';
export { ESCROW, missingSecret, Secrets } from './vault.ts';
