import type { Diagnostic, Machine } from '@niwa/model';
import type { Repo } from './repo.ts';

export interface HostFile {
  readonly file?: string;
  readonly warning?: Diagnostic;
}

/** macOS renames a machine when its name clashes, which must not orphan its host file. */
export async function findHostFile(
  machine: Machine,
  repo: Repo,
  formerNames: (() => Promise<readonly string[]>) | undefined,
): Promise<HostFile> {
  const name = await machine.facts.name();
  const own = repo.hostFile(name);
  if (own || repo.scripts('hosts').length === 0) return { file: own };
  const file = (await formerNames?.())?.map((former) => repo.hostFile(former)).find(Boolean);
  if (!file) return {};
  const message = `this machine is now called "${name}", but still loads ${file}`;
  return { file, warning: { message, remedy: 'Rename the machine back, or rename the file.' } };
}
