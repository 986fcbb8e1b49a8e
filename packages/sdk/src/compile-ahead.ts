export { compileAhead } from '@niwa/luau-host/compiled';
