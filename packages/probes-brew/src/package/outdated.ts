import { lastLines, type Machine, NiwaError } from '@niwa/model';
import * as z from 'zod';
import { askBrew } from '../homebrew/brew.ts';
import { shortName } from '../homebrew/names.ts';
import type { PackageType } from './package.ts';

const outdated = z.array(z.object({ name: z.string(), current_version: z.string() }));

/** By name, the version that brew has for each package that is behind. It may refresh brew's data first. */
export async function askOutdated(
  machine: Machine,
  type: PackageType,
): Promise<Map<string, string>> {
  const { failure, stdout, stderr } = await askBrew(machine, 'outdated', '--json=v2', `--${type}`);
  try {
    const packages = outdated.parse(JSON.parse(stdout)[type === 'cask' ? 'casks' : 'formulae']);
    return new Map(packages.map(({ name, current_version }) => [shortName(name), current_version]));
  } catch {
    throw new NiwaError('machine', {
      message: `brew could not say what is newer: ${failure ?? 'its answer is not the expected JSON'}`,
      output: lastLines(stderr),
      remedy: 'See that `brew outdated` works.',
    });
  }
}
