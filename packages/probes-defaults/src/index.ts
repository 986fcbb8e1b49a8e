export { default } from './preferences/kind.ts';
