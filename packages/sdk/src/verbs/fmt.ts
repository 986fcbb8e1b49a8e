export { formatScripts } from '@niwa/write-back';
