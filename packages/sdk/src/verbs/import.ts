import { placeOf } from '@niwa/kind/importing';
import { groupBy } from '@niwa/model';
import {
  type ImportRequest,
  identitiesOf,
  importSetups,
  SETUP_TYPES,
  type Sifted,
} from '@niwa/write-back/import';
import type { App } from '../app.ts';
import { describeEdits, type FileEdit } from '../edited-files.ts';
import { completeConfig } from '../starting/complete.ts';

export type { ImportRequest };

/** Some files or lines, and the one thing that is to be said of them all. */
export interface Remark {
  readonly why: string;
  readonly places: readonly { readonly place: string; readonly text?: string }[];
}

export interface Imported {
  readonly report: object;
  /** Something was carried, or was in the config already. */
  readonly ok: boolean;
  /** What each path was taken for. */
  readonly taken: readonly { readonly paths: readonly string[]; readonly as: string }[];
  /** How many resources each module gained on this machine. */
  readonly carried: readonly { readonly topic: string; readonly resources: number }[];
  /** How many more stand under a condition that this machine does not meet. */
  readonly elsewhere: number;
  /** How many the config had already. */
  readonly known: number;
  readonly left: readonly Remark[];
  readonly caveats: readonly Remark[];
  readonly needless: readonly Remark[];
  readonly warnings: readonly string[];
  /** The Luau files that were written, or would be. */
  readonly modules: readonly string[];
  /** Only a dry run has these. */
  readonly edits: readonly FileEdit[];
}

type Why = 'reason' | 'caveat' | 'needless';

/** In the order of their lines, and once each, however often a loop came by. */
function having(why: Why, findings: readonly Sifted[]): Sifted[] {
  const byFile = groupBy(
    findings.filter((each) => each[why] && (why === 'reason' || !each.reason)),
    ({ file }) => file,
  );
  const sorted = [...byFile.values()].flatMap((same) =>
    same.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  );
  return [
    ...new Map(
      sorted.map((each) => [JSON.stringify([placeOf(each), each[why], each.text]), each]),
    ).values(),
  ];
}

function remarks(why: Why, findings: readonly Sifted[]): Remark[] {
  return Array.from(
    groupBy(having(why, findings), (each) => each[why] ?? ''),
    ([words, same]) => ({
      why: words,
      places: same.map((each) => ({ place: placeOf(each), text: each.text })),
    }),
  );
}

export async function importFrom(app: App, request: ImportRequest): Promise<Imported> {
  const { dryRun } = request;
  const isNew = !app.script.exists();
  const { parts, findings, carried, files, existing, declared } = await importSetups(app, request);
  const known = findings.filter((each) => each.known);
  const ok = carried.length + known.length > 0;
  const modules = files.filter(
    ({ content, to }) => typeof content === 'string' && to.endsWith('.luau'),
  );
  const warnings = [
    ...parts.flatMap(({ warning }) => warning ?? []),
    ...(isNew && ok && !dryRun ? await completeConfig(app) : []),
  ];

  // A line may say again what an earlier one has, as a service does of its formula.
  const before = new Set(existing.map(({ identity }) => identity));
  const here = new Set(declared.map(({ identity }) => identity));
  const fresh = new Set(identitiesOf(app, carried).filter((identity) => !before.has(identity)));
  const uncounted = new Set(fresh);
  const counts = Array.from(
    groupBy(carried, ({ topic }) => topic),
    ([topic, lines]) => ({
      topic,
      resources: identitiesOf(app, lines).filter((each) => here.has(each) && uncounted.delete(each))
        .length,
    }),
  );

  const taken = [
    ...new Map(
      parts.map(({ path, type }) => [
        `${type} ${path}`,
        { path: app.machine.abbreviate(path), type },
      ]),
    ).values(),
  ];
  const place = ({ file, line }: Sifted): object => ({ file, line: line ?? null });
  const listed = (why: Why): object[] =>
    having(why, findings).map((each) => ({ ...place(each), reason: each[why], text: each.text }));
  return {
    report: {
      carried: carried.map((each) => ({
        ...place(each),
        module: each.topic,
        resources: each.declarations?.length ?? 0,
      })),
      caveats: listed('caveat'),
      dryRun,
      files: files.map(({ to }) => to),
      known: known.map(place),
      needless: listed('needless'),
      notCarried: listed('reason'),
      ok,
      taken,
      warnings,
    },
    ok,
    taken: Array.from(
      groupBy(taken, ({ type }) => type),
      ([type, same]) => ({ paths: same.map(({ path }) => path), as: SETUP_TYPES[type] }),
    ),
    carried: counts.filter(({ resources }) => resources > 0),
    elsewhere: uncounted.size,
    known: identitiesOf(app, known).filter((identity) => !fresh.has(identity)).length,
    left: remarks('reason', findings),
    caveats: remarks('caveat', findings),
    needless: remarks('needless', findings),
    warnings,
    modules: modules.map(({ to }) => to),
    edits: dryRun ? describeEdits(app, modules) : [],
  };
}
