export { NEW_INBOX } from './candidates.ts';
export {
  type Draft,
  draftEdit,
  type EditedFile,
  type Evaluate,
  editedFile,
  NoEdit,
} from './draft.ts';
export { loadFormatter } from './format.ts';
export { withCopies } from './overlay.ts';
export { respell } from './respell.ts';
export { GET_API, renderStatement } from './statements.ts';
