import { lastLines, type Machine, type Upstream } from '@niwa/model';
import * as z from 'zod';
import { brewCommand } from './brew.ts';
import type { PackageType } from './installer.ts';
import { shortName } from './shelf.ts';

const ASK_SECONDS = 120;
const NO_SUCH_PACKAGE = /No available (formula|cask)|No Cask with this name/i;

const outdated = z.array(z.object({ name: z.string(), current_version: z.string() })).catch([]);
const report = z.object({ formulae: outdated, casks: outdated });

async function newerVersions(machine: Machine, type: PackageType): Promise<Map<string, string>> {
  const { stdout } = await machine.query(brewCommand(['outdated', '--json=v2'], ASK_SECONDS));
  try {
    const packages = report.parse(JSON.parse(stdout))[type === 'cask' ? 'casks' : 'formulae'];
    return new Map(packages.map(({ name, current_version }) => [shortName(name), current_version]));
  } catch {
    return new Map();
  }
}

/** One question for them all, and one each only if that fails. */
export async function askUpstream(
  machine: Machine,
  type: PackageType,
  keys: readonly string[],
): Promise<Map<string, Upstream>> {
  const ask = async (...names: readonly string[]): Promise<Upstream> => {
    const { failure, stderr } = await machine.query(
      brewCommand(['info', '--json=v2', `--${type}`, ...names], ASK_SECONDS),
    );
    if (!failure) return { status: 'there' };
    return NO_SUCH_PACKAGE.test(stderr)
      ? { status: 'gone', detail: 'Homebrew has no package of that name' }
      : { status: 'unreachable', detail: lastLines(stderr)?.split('\n').at(-1) ?? failure };
  };
  const [all, newer] = await Promise.all([ask(...keys), newerVersions(machine, type)]);
  const answers = new Map<string, Upstream>();
  for (const key of keys) {
    answers.set(key, {
      ...(all.status === 'gone' ? await ask(key) : all),
      newer: newer.get(shortName(key)),
    });
  }
  return answers;
}
