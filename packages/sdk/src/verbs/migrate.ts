export { migrate } from '@niwa/write-back';
