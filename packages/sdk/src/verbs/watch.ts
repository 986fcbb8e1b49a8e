import { formatLocation, NiwaError, problemOf } from '@niwa/model';
import { survey } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { masked } from '../masking.ts';
import { notify } from '../notify.ts';
import { HEADINGS, overviewOf } from '../overview.ts';
import { readUpstreamCache, refreshed, writeUpstreamCache } from '../upstream-cache.ts';

const MOST_NAMED = 4;
/** Pending work is the owner's own doing, and no news. */
const NEWS = ['drift', 'missing', 'unknown', 'unmanaged', 'orphans', 'outdated', 'gone'] as const;

/** Posts one notification for all that is new since the last. It takes no lock and applies nothing. */
export async function watchOnce<T>(
  app: App,
  check: () => Promise<T>,
  onNews: (lines: readonly string[]) => void,
): Promise<T> {
  let cache = readUpstreamCache(app.machine);
  const tell = async (found: readonly string[], standing: readonly string[]): Promise<void> => {
    const findings = found.map((finding) => app.scan.mask(finding));
    const news = findings.filter((finding) => !cache.said.includes(finding));
    const more = news.length > MOST_NAMED ? [`and ${news.length - MOST_NAMED} more`] : [];
    const text = [...news.slice(0, MOST_NAMED), ...more].join('; ');
    const failure = text ? await notify(app.machine, text) : undefined;
    const earlier = findings.length > 0 ? cache.posted : undefined;
    onNews([...news, ...(failure ? [`The notification was not posted: ${failure}.`] : [])]);
    await writeUpstreamCache(app, {
      ...cache,
      posted: text ? { when: app.machine.now().toISOString(), text } : earlier,
      said: failure ? cache.said : [...new Set([...standing, ...findings])],
    });
  };

  try {
    const checked = await check();
    const surveyed = await survey(app, app.script.config, { fresh: false });
    cache = await refreshed(app, cache, surveyed.items);
    const overview = overviewOf(surveyed, cache);
    const refused = new Set(
      surveyed.proposals.flatMap(({ identity, declined }) => (declined ? identity : [])),
    );
    await tell(
      NEWS.flatMap((topic) =>
        overview[topic].flatMap((identity) =>
          refused.has(identity) ? [] : `${identity}: ${HEADINGS[topic]}`,
        ),
      ),
      [],
    );
    return checked;
  } catch (error) {
    const diagnostics = error instanceof NiwaError ? error.diagnostics : [problemOf(error)];
    // Nothing else can be seen just now, so all that was said before is taken to hold still.
    const findings = diagnostics
      .map((each) => masked(each))
      .map(({ message, location }) =>
        location ? `${formatLocation(location)}: ${message}` : message,
      );
    await tell(findings, cache.said);
    throw error;
  }
}
