import { inTurn, versionRemark } from '@niwa/kind';
import {
  type Attempt,
  effectName,
  groupBy,
  type Machine,
  type Reversal,
  type Tools,
} from '@niwa/model';
import { brewFor, brewProblem } from '../homebrew/brew.ts';
import { fullName } from '../homebrew/names.ts';
import { ADOPTED, REPAIRED } from './effects.ts';
import { Installer } from './installer.ts';
import type { Package, PackageType } from './package.ts';
import { withRemark } from './remarks.ts';
import { openShelf } from './shelf.ts';
import type { Flaw } from './spec.ts';
import { uninstall } from './uninstall.ts';

/** Only a link and a mark are taken back: nobody wants an app deleted again. */
const UNREPAIRS: Partial<Record<Flaw, readonly string[]>> = {
  unlinked: ['unlink'],
  unforced: ['unlink'],
  linked: ['link', '--force'],
  unrequested: ['tab', '--no-installed-on-request', '--formula'],
};

async function unrepair(tools: Tools, { step, actual }: Reversal<Package>): Promise<Attempt> {
  if (!actual) return { status: 'needless', note: 'it has been uninstalled since' };
  const flaw = step.found?.spec.flaw;
  const args = flaw && UNREPAIRS[flaw];
  if (!args) return { status: 'needless', note: 'niwa only repaired it' };
  const completion = await brewFor(tools, false)(...args, fullName(actual));
  return completion.failure
    ? { status: 'failed', problem: brewProblem(`${args[0]} ${actual.name}`, completion) }
    : { status: 'tried' };
}

export async function reversePackages(
  machine: Machine,
  type: PackageType,
  reversals: readonly Reversal<Package>[],
  tools: Tools,
): Promise<Map<Reversal<Package>, Attempt>> {
  const did = groupBy(reversals, ({ step }) => {
    if (step.made === null) return 'removed';
    const effect = effectName(step.effect);
    return [ADOPTED, REPAIRED].includes(effect) ? effect : 'installed';
  });
  const attempts = new Map([
    ...(await inTurn(did.get(ADOPTED) ?? [], () => {
      return { status: 'needless', note: 'it was there before niwa adopted it' };
    })),
    ...(await inTurn(did.get(REPAIRED) ?? [], (each) => unrepair(tools, each))),
    ...(await uninstall(machine, type, did.get('installed') ?? [], tools)),
  ]);
  const installer = new Installer<Reversal<Package>>(machine, type, tools);
  for (const [reversal, attempt] of await installer.install(did.get('removed') ?? [])) {
    const now = openShelf(machine, type).find(reversal.key)?.version;
    attempts.set(reversal, withRemark(attempt, versionRemark(reversal.step, now)));
  }
  return attempts;
}
