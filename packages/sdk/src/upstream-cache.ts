import { ensureFolder, readText, replaceFile } from '@niwa/files';
import type { Machine, Resource } from '@niwa/model';
import { upstream } from '@niwa/reconcile/engine';
import * as z from 'zod';
import type { App } from './app.ts';
import { maskedReport } from './masking.ts';

const HOUR = 60 * 60 * 1000;
const FRESH_MILLISECONDS = 7 * 24 * HOUR;

const stored = z.object({
  when: z.string(),
  /** Something could not be asked then. */
  partial: z.boolean().optional(),
  outdated: z.array(z.string()),
  gone: z.array(z.string()),
  /** What the watcher has said, and that still holds. */
  said: z.array(z.string()),
  /** Its last notification, until nothing that it has said holds any more. */
  posted: z.object({ when: z.string(), text: z.string() }).optional(),
});

/** What upstream last said, by identity. It is a cache: without it, the watcher asks and tells again. */
export type UpstreamCache = z.infer<typeof stored>;

const fileOf = ({ paths }: Machine): string => `${paths.cache}/digest.json`;

export function readUpstreamCache(machine: Machine): UpstreamCache {
  try {
    return stored.parse(JSON.parse(readText(machine.files, fileOf(machine)) ?? ''));
  } catch {
    return { when: '', outdated: [], gone: [], said: [] };
  }
}

export async function writeUpstreamCache(app: App, cache: UpstreamCache): Promise<void> {
  const { files } = app.writer();
  ensureFolder(app.machine.files, files, app.machine.paths.cache, 0o700);
  await replaceFile(
    files,
    fileOf(app.machine),
    JSON.stringify(maskedReport(app.scan, cache), null, 2),
    0o600,
  );
}

const isAnswered = ({ status }: { status: string }): boolean =>
  status === 'there' || status === 'gone';

/** Asks upstream again once a week. What could not be asked keeps its last answer, and is asked within the hour. */
export async function refreshed(
  app: App,
  cache: UpstreamCache,
  resources: readonly Resource[],
): Promise<UpstreamCache> {
  const now = app.machine.now();
  const age = now.getTime() - Date.parse(cache.when);
  const answers =
    age >= 0 && age < (cache.partial ? HOUR : FRESH_MILLISECONDS)
      ? undefined
      : await upstream(app, resources);
  const having = (
    earlier: readonly string[],
    has: (answer: { status: string; newer?: string }) => boolean,
  ): string[] =>
    resources.flatMap(({ identity }) => {
      const answer = answers?.get(identity);
      return (answer && isAnswered(answer) ? has(answer) : earlier.includes(identity))
        ? identity
        : [];
    });
  return {
    ...cache,
    when: answers ? now.toISOString() : cache.when,
    partial: answers ? ![...answers.values()].every(isAnswered) : cache.partial,
    outdated: having(cache.outdated, ({ newer }) => newer !== undefined),
    gone: having(cache.gone, ({ status }) => status === 'gone'),
  };
}
