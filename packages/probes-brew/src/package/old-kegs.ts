import type { Attempt, Machine, Move, Tools, WayBack } from '@niwa/model';
import * as z from 'zod';
import { brewProblem, rubyCommand } from '../homebrew/brew.ts';
import { waitForEarlierBrew } from '../homebrew/earlier-brew.ts';
import { findInstallation } from '../homebrew/installation.ts';
import { shortName } from '../homebrew/names.ts';
import { missingDependencies, readReceipt } from './receipts.ts';
import { complaintOf } from './remarks.ts';
import { dependenciesOf, openShelf } from './shelf.ts';

/**
 * No command of brew's chooses a keg. Uninstalling and then linking takes the newest that is left, and on
 * a Mac refuses one that shadows the system's, such as sqlite, which would be left with no `opt` link.
 * So brew's own Keg class does it, for all of a set or none. The newer kegs go last: beside one, `brew
 * cleanup` would delete a keg-only formula's keg in use.
 */
const SWITCH_KEGS = `
require "json"
require "keg"
lacking = %i[link unlink optlink uninstall linked? optlinked?].reject { |name| Keg.method_defined?(name) }
abort "Error: this Homebrew cannot switch kegs, as it has no Keg##{lacking.first}" if lacking.any?
moves = JSON.parse(ARGV[0]).map { |move| [HOMEBREW_CELLAR/move["name"], move] }
kegs = ->(rack) { rack.subdirs.map { |folder| Keg.new(folder) } }
use = lambda do |chosen|
  moves.each { |rack, _| kegs.(rack).each(&:unlink) }
  chosen.each { |keg, linked| linked ? keg.link : keg.optlink }
end
current = moves.flat_map { |rack, _| kegs.(rack).select(&:optlinked?) }.map { |keg| [keg, keg.linked?] }
old = moves.map { |rack, move| [Keg.new(rack/move["version"]), move["linked"]] }
begin
  use.(old)
rescue => error
  use.(current)
  abort "Error: #{error.message.lines.first(3).join}"
end
moves.each { |rack, move| move["newer"].map { |version| rack/version }.select(&:directory?).each { |folder| Keg.new(folder).uninstall } }
old.each { |keg, _| keg.optlink }
`.trim();

const kept = z.object({ linked: z.boolean() }).catch({ linked: true });

function isLinked(machine: Machine, name: string): boolean {
  return !!machine.files.follow(`${findInstallation(machine).prefix}/var/homebrew/linked/${name}`);
}

/** A formula that stays as it is, and was installed against a version that one of `moves` takes away. */
function strandedBy(machine: Machine, moves: readonly Move[]): [Move, string] | undefined {
  const shelf = openShelf(machine, 'formula');
  const moving = new Map(moves.map((move) => [shelf.canonical(move.name), move]));
  for (const name of shelf.versions().keys()) {
    for (const needed of moving.has(name) ? [] : dependenciesOf(shelf, name)) {
      const move = moving.get(shortName(needed.name));
      if (move?.to !== undefined && needed.version === move.to) return [move, name];
    }
  }
  return undefined;
}

async function rollBack(
  machine: Machine,
  moves: readonly Move[],
  { writer, force }: Tools,
): Promise<Map<Move, Attempt>> {
  await waitForEarlierBrew(machine);
  const shelf = openShelf(machine, 'formula');
  const attempts = new Map<Move, Attempt>(moves.map((move) => [move, { status: 'untried' }]));
  const pinned = moves.find(({ name }) => shelf.find(name)?.pinned);
  if (pinned) {
    const problem = { message: 'it is pinned', remedy: `Run \`brew unpin ${pinned.name}\` first.` };
    return attempts.set(pinned, { status: 'failed', problem, untouched: true });
  }
  const [library, dependent] = (!force && strandedBy(machine, moves)) || [];
  if (library) {
    const problem = {
      message: `${dependent} has been installed since, against its ${library.to}`,
      remedy: `Uninstall ${dependent} first, or run \`niwa undo --force\` and then see that it still works.`,
    };
    return attempts.set(library, { status: 'failed', problem, untouched: true });
  }

  const switchOf = (move: Move): { name: string; version: string; linked: boolean } => ({
    name: shelf.canonical(move.name),
    version: move.from,
    linked: kept.parse(move.kept).linked,
  });
  const switches = moves.map((move) => {
    const versions = new Set([move.to, shelf.find(move.name)?.version]);
    const newer = [...versions].filter((each) => each !== undefined && each !== move.from);
    return { ...switchOf(move), newer };
  });
  // It takes a moment, and an interruption would leave formulae unlinked, so it gets no signal.
  const completion = await writer.run(rubyCommand(SWITCH_KEGS, JSON.stringify(switches)));
  for (const move of moves) {
    const { name, version, linked } = switchOf(move);
    const isBack = shelf.find(name)?.version === version && isLinked(machine, name) === linked;
    const problem = brewProblem(`switch ${name} to ${version}`, completion);
    attempts.set(
      move,
      isBack ? { status: 'tried', note: complaintOf(completion) } : { status: 'failed', problem },
    );
  }
  return attempts;
}

/** A formula goes back to its old keg, which stays in the Cellar until brew next cleans up. */
export function oldKegs(machine: Machine): WayBack {
  return {
    keep: ({ name }) => ({ linked: isLinked(machine, name) }),
    lost({ name, from }) {
      const shelf = openShelf(machine, 'formula');
      const { prefix, cellar } = findInstallation(machine);
      const receipt = `${cellar}/${shelf.canonical(name)}/${from}/INSTALL_RECEIPT.json`;
      if (!machine.files.stat(receipt))
        return shelf.find(name)
          ? `it stays: its ${from} keg is gone`
          : 'it has been uninstalled since';
      // brew's autoremove goes by the keg in use, and takes what only the old one needs.
      const [gone] = missingDependencies(machine, prefix, readReceipt(machine, receipt));
      return gone && `it stays: its ${from} keg needs ${shortName(gone.name)}, which is gone`;
    },
    rollBack: (moves, tools) => rollBack(machine, moves, tools),
  };
}
