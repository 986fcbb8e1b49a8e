import type { Attempt, Claim, Completion, Machine, Tools } from '@niwa/model';
import * as z from 'zod';
import { type Brew, brewCommand, brewFor, brewProblem } from './brew.ts';
import { type Shelf, shortName } from './shelf.ts';

export type PackageType = 'formula' | 'cask';

const names = z.array(z.string()).catch([]);
const info = z.object({
  formulae: z.array(z.object({ name: z.string(), oldnames: names })).catch([]),
  casks: z.array(z.object({ token: z.string(), old_tokens: names })).catch([]),
});

/** Whether brew's complaints single out this package. */
function isBlamed(name: string, { stderr }: Completion): boolean {
  const mentions = [name, shortName(name)].flatMap((each) => [
    `"${each}"`,
    `'${each}'`,
    `Error: ${each}:`,
  ]);
  return stderr
    .split('\n')
    .some((line) => /^(Error|Warning):/.test(line) && mentions.some((text) => line.includes(text)));
}

/** Installs one batch. The disk is read after every call of brew, and alone says what landed. */
export class Installer<T extends { readonly key: string; readonly declared?: Claim }> {
  readonly #attempts = new Map<T, Attempt>();
  readonly #machine: Machine;
  readonly #type: PackageType;
  readonly #shelf: Shelf;
  readonly #tools: Tools;
  /** Records, durably, that a cask is about to adopt what it found. */
  readonly #adopting: (change: T) => Promise<void>;
  readonly #brew: Brew;
  readonly #before: ReadonlySet<string>;

  constructor(
    machine: Machine,
    type: PackageType,
    shelf: Shelf,
    tools: Tools,
    adopting: (change: T) => Promise<void>,
  ) {
    this.#adopting = adopting;
    this.#machine = machine;
    this.#type = type;
    this.#shelf = shelf;
    this.#tools = tools;
    this.#brew = brewFor(tools, type === 'cask');
    this.#before = new Set(shelf.names());
  }

  async install(changes: readonly T[]): Promise<Map<T, Attempt>> {
    for (const { key } of changes) {
      // brew would call the remains installed, and exit 0 without repairing them.
      if (this.#shelf.isHalfInstalled(key)) {
        await this.#brew('uninstall', '--formula', '--force', shortName(key));
      }
    }
    await this.#batch(changes);
    return this.#attempts;
  }

  /** One bad name makes brew install nothing, so what is left over goes round again without it. */
  async #batch(changes: readonly T[]): Promise<void> {
    if (changes.length === 0) return;
    if (this.#tools.signal?.aborted) {
      for (const change of changes) this.#attempts.set(change, { status: 'untried' });
      return;
    }
    const completion = await this.#brew('install', `--${this.#type}`, ...changes.map((c) => c.key));
    const missing: T[] = [];
    for (const change of changes) {
      if (!(await this.#landed(change, completion))) missing.push(change);
    }

    const final = changes.length === 1 || completion.code === undefined;
    const blamed = missing.filter(({ key }) => final || isBlamed(key, completion));
    for (const change of blamed) await this.#failed(change, completion);
    const rest = missing.filter((change) => !blamed.includes(change));
    if (blamed.length > 0) await this.#batch(rest);
    else for (const change of rest) await this.#batch([change]);
  }

  async #landed(change: T, completion: Completion): Promise<boolean> {
    const { key, declared } = change;
    if (this.#shelf.find(key)) {
      const unlinked = completion.stdout.includes(`brew link --overwrite ${shortName(key)}`);
      const note = unlinked ? `not linked: see \`brew link ${shortName(key)}\`` : undefined;
      this.#attempts.set(change, { status: 'tried', note });
      return true;
    }
    // Installing under an old name leaves no trace of that name, so the new one is remembered.
    const name = completion.code === 0 ? await this.#currentName(key) : undefined;
    if (name === undefined) return false;
    this.#attempts.set(change, {
      status: this.#before.has(name) ? 'needless' : 'tried',
      made: { spec: declared?.spec ?? {}, context: name },
      note: `Homebrew has it as ${name}`,
    });
    return true;
  }

  async #currentName(key: string): Promise<string | undefined> {
    const args = ['info', '--json=v2', `--${this.#type}`, key];
    const { stdout } = await this.#machine.query(brewCommand(args, 120));
    try {
      const { formulae, casks } = info.parse(JSON.parse(stdout));
      const [found] = this.#type === 'cask' ? casks : formulae;
      if (!found) return undefined;
      const known =
        'token' in found ? [found.token, ...found.old_tokens] : [found.name, ...found.oldnames];
      // Until brew has migrated it, a renamed package is still stored under its old name.
      return known.find((name) => this.#shelf.find(name));
    } catch {
      return undefined;
    }
  }

  async #failed(change: T, first: Completion): Promise<void> {
    let completion = first;
    const inTheWay = first.stderr
      .split('\n')
      .filter((line) => /there is already an? /.test(line))
      .some((line) => line.includes(`${shortName(change.key)}:`) || line.startsWith('Error: It '));
    if (this.#type === 'cask' && inTheWay) {
      await this.#adopting(change);
      completion = await this.#brew('install', '--cask', '--adopt', change.key);
      if (this.#shelf.find(change.key)) {
        this.#attempts.set(change, { status: 'tried', note: 'adopted what was already there' });
        return;
      }
    }
    const problem = brewProblem(`install ${change.key}`, completion);
    this.#attempts.set(change, { status: 'failed', problem });
  }
}
