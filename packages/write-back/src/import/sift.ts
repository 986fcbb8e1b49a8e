import {
  editedFile,
  GET_API,
  luauReader,
  renderStatement,
  saysUnderCondition,
  withCopies,
} from '@niwa/config-edit';
import type { Finding } from '@niwa/kind/importing';
import {
  type Declaration,
  formatLocation,
  groupBy,
  type LazyResult,
  lazyResult,
  NiwaError,
  type Resource,
  UNCHANGED,
} from '@niwa/model';
import { check } from '@niwa/reconcile/engine';
import { holdsCredential } from '../credentials.ts';
import type { Workspace } from '../workspace.ts';
import { Said } from './said.ts';

/** A finding, with what became of it. One that has a `reason` is not carried. */
export interface Sifted extends Finding {
  readonly declarations?: readonly Declaration[];
  /** The config, or an earlier line, says just this already. */
  readonly known?: boolean;
}

/** Whether it becomes a new line of the config. */
export function isCarried({ form, reason, known }: Sifted): boolean {
  return form !== undefined && !reason && !known;
}

function withoutCredentials(
  workspace: Workspace,
  { form, text, above, beside, ...finding }: Finding,
): Finding {
  const isSafe = (words = ''): boolean => workspace.scan.lines(Buffer.from(words)).length === 0;
  const holds = form && !finding.copies && holdsCredential(workspace, { forms: [form] });
  const reason =
    finding.reason && (isSafe(finding.reason) ? finding.reason : 'it looks like a credential');
  return {
    ...finding,
    ...(holds ? { reason: 'its value looks like a credential' } : { form, reason }),
    text: holds || !isSafe(text) ? undefined : text,
    above: above?.filter(isSafe),
    beside: isSafe(beside) ? beside : undefined,
  };
}

/** Runs each form as a statement of its own, for what it declares or why the API refuses it. */
async function tryOut(workspace: Workspace, findings: readonly Finding[]): Promise<Sifted[]> {
  const statements = findings.map(({ form }) =>
    form ? renderStatement(form).replaceAll('\n', ' ') : '',
  );
  const refusals = new Map<number, string>();
  const copies = findings.flatMap((finding) => finding.copies ?? []);
  const indexOf = ({ location }: Pick<Declaration, 'location'>): number =>
    (location?.line ?? 0) - 2;
  for (;;) {
    const lines = [GET_API, ...statements.map((text, at) => (refusals.has(at) ? '' : text))];
    const seen = withCopies(workspace.machine, [
      ...copies,
      editedFile(workspace.machine, 'init.luau', lines.join('\n')),
    ]);
    const declared: Declaration[] = [];
    const declare = (declaration: Declaration): LazyResult => {
      declared.push(declaration);
      return lazyResult(async () => UNCHANGED);
    };
    try {
      await workspace.evaluate(seen, (context, config) =>
        check(context, (run) => config({ ...run, declare })),
      );
      const byLine = groupBy(declared, indexOf);
      return findings.map((finding, at) => ({
        ...finding,
        declarations: byLine.get(at),
        reason: refusals.get(at) ?? finding.reason,
      }));
    } catch (error) {
      // A pass reports only so many mistakes, so it runs again without those.
      const before = refusals.size;
      for (const each of error instanceof NiwaError ? error.diagnostics : []) {
        if (each.location) refusals.set(indexOf(each), each.message);
      }
      if (refusals.size === before) throw error;
    }
  }
}

/** Decides, for each finding in turn, whether the config can take it. */
export async function sift(
  workspace: Workspace,
  findings: readonly Finding[],
  existing: readonly Resource[],
): Promise<Sifted[]> {
  const said = new Said(workspace.kinds, existing);
  const read = luauReader(workspace.machine);

  return (
    await tryOut(
      workspace,
      findings.map((each) => withoutCredentials(workspace, each)),
    )
  ).map((finding) => {
    const { file, line = 1, declarations = [], when = true, topic } = finding;
    // Such a line is not declared on this machine, and a later one may still contradict it.
    const isWritten =
      when !== true && saysUnderCondition(read(`modules/${topic}.luau`) ?? '', finding);
    let known = declarations.length > 0;
    for (const declaration of declarations) {
      const { rival, already } = said.add({ ...declaration, location: { file, line } }, when);
      if (rival && !isWritten)
        return { ...finding, reason: `it contradicts ${formatLocation(rival)}` };
      known &&= already;
    }
    return { ...finding, known: known || isWritten };
  });
}
