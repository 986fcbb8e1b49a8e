import type { Problem } from '@niwa/model';
import { ageFileNames, auditAgeFiles, secretsInRepo } from '@niwa/secrets';
import type { App } from '../app.ts';

const MOST_COPIES = 10;

/** What is damaged among the repo's age files, and what a wipe would lose. */
export async function sealingProblems({ machine }: App): Promise<Problem[]> {
  const { damaged, risks } = await auditAgeFiles(machine);
  return [...damaged, ...risks];
}

/**
 * What a sync has to say of secrets when it is through. A sync refuses whatever it would bring to the
 * remote itself, so these were there before, and stopping for them would mend nothing.
 */
export async function secretNotes(app: App): Promise<string[]> {
  const { machine, scan } = app;
  const hasSecrets = app.secrets.named.size > 0 || ageFileNames(machine).length > 0;
  const copies = hasSecrets ? secretsInRepo(machine, scan.traces).slice(0, MOST_COPIES) : [];
  return [...(await sealingProblems(app)), ...copies].map(({ message, remedy }) =>
    scan.mask(`Warning: ${message}. ${remedy}`),
  );
}
