export { SdkError } from './error.ts';
export { open } from './open.ts';
export type {
  ApplyOptions,
  CustomKind,
  Json,
  Niwa,
  OpenOptions,
  PullOptions,
  RemoveOptions,
  UndoOptions,
  UpgradeOptions,
} from './options.ts';
export type {
  AppliedItem,
  ApplyReport,
  DroppedItem,
  DropReport,
  ExplainReport,
  HistoryReport,
  Message,
  PlanItem,
  PlanReport,
  Proposal,
  PullReport,
  State,
  UndeclaredState,
  UndoneStep,
  UndoReport,
  UpgradeItem,
  UpgradeReport,
} from './reports.ts';
