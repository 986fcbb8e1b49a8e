import { effectName } from '@niwa/model';
import { readJournal, verbOf } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import type { HistoryReport } from '../library/reports.ts';

export async function history(app: App): Promise<HistoryReport> {
  const { applies } = await readJournal(app);
  const entries = applies.filter(({ steps }) => steps.length > 0).reverse();
  return {
    applies: entries.map((entry) => ({
      id: entry.id,
      steps: entry.steps.map(({ identity, effect }) => ({
        effect: effectName(effect),
        identity,
      })),
      verb: verbOf(app, entry),
      when: entry.when ?? null,
    })),
  };
}
