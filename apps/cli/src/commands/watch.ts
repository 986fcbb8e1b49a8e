import { formatLocation, NiwaError, problemOf } from '@niwa/model';
import { survey } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { readDigest, refreshed, writeDigest } from '../digest.ts';
import { HEADINGS, overviewOf } from '../views/dashboard.ts';
import { notify } from '../watcher.ts';

const MOST_NAMED = 4;
/** Pending work is the owner's own doing, and no news. */
const NEWS = ['drift', 'missing', 'unmanaged', 'orphans', 'outdated', 'gone'] as const;

/** Posts one notification for all that is new since the last. It takes no lock and applies nothing. */
export async function watchOnce<T>(app: App, check: () => Promise<T>): Promise<T> {
  let digest = readDigest(app.machine);
  const tell = async (findings: readonly string[], standing: readonly string[]): Promise<void> => {
    const news = findings.filter((finding) => !digest.said.includes(finding));
    const more = news.length > MOST_NAMED ? [`and ${news.length - MOST_NAMED} more`] : [];
    const failure =
      news.length > 0
        ? await notify(app.machine, [...news.slice(0, MOST_NAMED), ...more].join('; '))
        : undefined;
    app.terminal.warn([
      ...news,
      ...(failure ? [`The notification was not posted: ${failure}.`] : []),
    ]);
    await writeDigest(app, {
      ...digest,
      said: failure ? digest.said : [...new Set([...standing, ...findings])],
    });
  };

  try {
    const checked = await check();
    const surveyed = await survey(app, app.script.config, { fresh: false });
    digest = await refreshed(app, digest, surveyed.items);
    const overview = overviewOf(surveyed, digest);
    const refused = new Set(
      surveyed.proposals.flatMap(({ identity, declined }) => (declined ? identity : [])),
    );
    await tell(
      NEWS.flatMap((topic) =>
        overview[topic].flatMap((identity) =>
          refused.has(identity) ? [] : `${identity}: ${HEADINGS[topic][0]}`,
        ),
      ),
      [],
    );
    return checked;
  } catch (error) {
    const diagnostics = error instanceof NiwaError ? error.diagnostics : [problemOf(error)];
    // Nothing else can be seen just now, so all that was said before is taken to hold still.
    const findings = diagnostics.map(({ message, location }) =>
      location ? `${formatLocation(location)}: ${message}` : message,
    );
    await tell(findings, digest.said);
    throw error;
  }
}
