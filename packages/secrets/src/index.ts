export { auditAgeFiles, hasForeignKey } from './age-audit.ts';
export { secretCalls } from './calls.ts';
export { Gate } from './gate.ts';
export { DAMAGED_BACKUP, ESCROW } from './keys.ts';
export { copiesIn, PresentValues, scanRepo, secretsInRepo } from './repo-scan.ts';
export { holdsQuerySecret } from './scan/query.ts';
export { holdsToken } from './scan/tokens.ts';
export { ageFileNames } from './sources.ts';
export { missingSecret, Secrets } from './vault.ts';
