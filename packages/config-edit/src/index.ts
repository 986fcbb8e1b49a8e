export { canJoin, type Destination, NEW_INBOX } from './candidates.ts';
export {
  type Passage,
  renderComment,
  renderPassages,
  renderStatement,
  saysUnderCondition,
} from './compose.ts';
export { renderCondition } from './conditions.ts';
export { type Deletion, type DeletionRequest, draftDeletion } from './deletion.ts';
export { type Draft, draftEdit, type EditRequest } from './draft.ts';
export { type EditedFile, editedFile, luauReader } from './edited-file.ts';
export { loadFormatter } from './format.ts';
export { withCopies } from './overlay.ts';
export { NoEdit } from './proof.ts';
export { respell } from './respell.ts';
export { addFirstRequire, addRequire, appendStatement, GET_API } from './statements.ts';
export { loadParser, type Parse } from './syntax.ts';
export { draftTogether, type JointDraft, type Together } from './together.ts';
