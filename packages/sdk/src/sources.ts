import type { Declaration, PlanItem } from '@niwa/model';
import type { App } from './app.ts';

/** The file or folder of the repo that this one resource draws on. */
export function ownSource({ definitions }: App, declaration: Declaration): string | undefined {
  return definitions.get(declaration.kind)?.sourceFile?.(declaration) ?? declaration.source;
}

/** Its source, if that may have edits which were never applied here, and so are nowhere else. */
export function unappliedSource(app: App, item: PlanItem | undefined): string | undefined {
  const { declared, acknowledged, state } = item ?? {};
  if (!declared || !acknowledged || state === 'in-sync') return undefined;
  return declared.bytes === acknowledged.bytes ? undefined : ownSource(app, declared);
}
