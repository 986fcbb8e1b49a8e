import { placeOf } from '@niwa/kind/importing';
import { groupBy } from '@niwa/model';
import { importSetups, type Sifted } from '@niwa/write-back/import';
import type { App } from '../app.ts';
import { describeEdits, type FileEdit } from '../edited-files.ts';

export interface Imported {
  readonly report: object;
  /** How many resources went into each module. */
  readonly carried: readonly { readonly topic: string; readonly resources: number }[];
  /** How many the config had already. */
  readonly known: number;
  readonly left: readonly { readonly place: string; readonly reason?: string }[];
  /** The Luau files that were written, or would be. */
  readonly modules: readonly string[];
  /** Only a dry run has these. */
  readonly edits: readonly FileEdit[];
  readonly changes: boolean;
}

function resources(findings: readonly Sifted[]): number {
  return findings.reduce((sum, { declarations = [] }) => sum + declarations.length, 0);
}

/** In the order of their lines, and once each, however often a loop came by. */
function leftOut(findings: readonly Sifted[]): Sifted[] {
  const byFile = groupBy(
    findings.filter(({ reason }) => reason),
    ({ file }) => file,
  );
  const sorted = [...byFile.values()].flatMap((left) =>
    left.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  );
  return [...new Map(sorted.map((each) => [`${placeOf(each)} ${each.reason}`, each])).values()];
}

export async function importFrom(
  app: App,
  paths: readonly string[],
  dryRun: boolean,
): Promise<Imported> {
  const { findings, carried, files } = await importSetups(app, paths, dryRun);
  const [left, known] = [leftOut(findings), findings.filter((each) => each.known)];
  const modules = files.filter(({ content }) => typeof content === 'string');
  const place = ({ file, line }: Sifted): object => ({ file, line: line ?? null });
  return {
    report: {
      carried: carried.map((each) => ({ ...place(each), module: each.topic })),
      dryRun,
      files: files.map(({ to }) => to),
      known: known.map(place),
      notCarried: left.map((each) => ({ ...place(each), reason: each.reason })),
      ok: true,
    },
    carried: Array.from(
      groupBy(carried, ({ topic }) => topic),
      ([topic, lines]) => ({ topic, resources: resources(lines) }),
    ),
    known: resources(known),
    left: left.map((each) => ({ place: placeOf(each), reason: each.reason })),
    modules: modules.map(({ to }) => to),
    edits: dryRun ? describeEdits(app, modules) : [],
    changes: files.length > 0,
  };
}
