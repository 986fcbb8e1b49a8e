import { below, foldName } from '@niwa/model';

/** The files and folders of the repo that the config calls not secret. It is empty until that has run. */
export class Exemptions {
  readonly #paths = new Set<string>();

  add(path: string): void {
    this.#paths.add(foldName(path));
  }

  addAll(others: Exemptions): void {
    for (const path of others.#paths) this.#paths.add(path);
  }

  /** `file` is relative to the repo, and need not exist yet. */
  covers(file: string): boolean {
    return [...this.#paths].some((path) => below(path, foldName(file)) !== undefined);
  }
}
