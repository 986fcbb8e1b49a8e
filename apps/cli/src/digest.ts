import { ensureFolder, readText, replaceFile } from '@niwa/files';
import type { Machine, Resource } from '@niwa/model';
import { upstream } from '@niwa/reconcile/engine';
import * as z from 'zod';
import type { App } from './app.ts';

const HOUR = 60 * 60 * 1000;
const FRESH_MILLISECONDS = 7 * 24 * HOUR;

const storedDigest = z.object({
  when: z.string(),
  /** Something could not be asked then. */
  partial: z.boolean().optional(),
  outdated: z.array(z.string()),
  gone: z.array(z.string()),
  /** What the watcher has said, and that still holds. */
  said: z.array(z.string()),
});

/** What upstream last said, by identity. It is a cache: without it, the watcher asks and tells again. */
export type Digest = z.infer<typeof storedDigest>;

const fileOf = ({ paths }: Machine): string => `${paths.cache}/digest.json`;

export function readDigest(machine: Machine): Digest {
  try {
    return storedDigest.parse(JSON.parse(readText(machine.files, fileOf(machine)) ?? ''));
  } catch {
    return { when: '', outdated: [], gone: [], said: [] };
  }
}

export async function writeDigest(app: App, digest: Digest): Promise<void> {
  const { files } = app.writer();
  ensureFolder(app.machine.files, files, app.machine.paths.cache, 0o700);
  await replaceFile(files, fileOf(app.machine), JSON.stringify(digest, null, 2), 0o600);
}

const isAnswered = ({ status }: { status: string }): boolean =>
  status === 'there' || status === 'gone';

/** Asks upstream again once a week. What could not be asked keeps its last answer, and is asked within the hour. */
export async function refreshed(
  app: App,
  digest: Digest,
  resources: readonly Resource[],
): Promise<Digest> {
  const now = app.machine.now();
  const age = now.getTime() - Date.parse(digest.when);
  const answers =
    age >= 0 && age < (digest.partial ? HOUR : FRESH_MILLISECONDS)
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
    ...digest,
    when: answers ? now.toISOString() : digest.when,
    partial: answers ? ![...answers.values()].every(isAnswered) : digest.partial,
    outdated: having(digest.outdated, ({ newer }) => newer !== undefined),
    gone: having(digest.gone, ({ status }) => status === 'gone'),
  };
}
