export { scanFile, scanForCredentials, scanRepo } from './scan.ts';
