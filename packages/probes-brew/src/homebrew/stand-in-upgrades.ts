import fs from 'node:fs';
import { complain, Exit, faults, say } from '../../../../test/stand-ins/state.ts';
import { interrupt } from './stand-in-casks.ts';
import { lookUp } from './stand-in-catalogue.ts';
import { Prefix } from './stand-in-prefix.ts';
import { hasLostTrust } from './stand-in-trust.ts';

const prefix = new Prefix(process.env);
const NEWER = '2.0';
const versionOf = (type, name) =>
  type === 'cask' ? prefix.caskVersion(name) : prefix.version(name);
const isPinned = (type, name) =>
  fs.existsSync(prefix.at('var/homebrew', type === 'cask' ? 'pinned_casks' : 'pinned', name));
const isOutdated = (type, name) =>
  !!faults().outdated?.includes(name) && prefix.has(type, name) && versionOf(type, name) !== NEWER;
const needsOf = (type, name) => lookUp(type, name)?.needs ?? [];

/** The whole list passes in silence over what brew will not load. */
export function outdated(flags, names) {
  const asked = (type) => (names.length > 0 ? names : prefix.installed(type));
  const unmigrated = asked('formula').find((name) =>
    lookUp('formula', name)?.oldNames?.includes(name),
  );
  if (unmigrated) throw new Exit(1, `Error: ${unmigrated} was renamed and needs to be migrated`);
  const listed = (type) =>
    asked(type)
      .filter((name) => isOutdated(type, name) && !hasLostTrust(lookUp(type, name)))
      .map((name) => ({
        name: [lookUp(type, name)?.tap ?? [], name].flat().join('/'),
        installed_versions: [versionOf(type, name)],
        current_version: NEWER,
        pinned: isPinned(type, name),
      }));
  const formulae = flags.includes('--cask') ? [] : listed('formula');
  say(JSON.stringify({ formulae, casks: flags.includes('--formula') ? [] : listed('cask') }));
  if (names.some((name) => isOutdated('formula', name) || isOutdated('cask', name)))
    throw new Exit(1);
}

/** Returns what went wrong, if anything did. The old keg stays linked then. */
function upgradeFormula(name) {
  if (faults().upgradeFails?.includes(name)) return `Error: ${name}: Failed executing: make`;
  const [old, { newlyNeeds = [] }] = [prefix.version(name), lookUp('formula', name)];
  for (const need of newlyNeeds) if (!prefix.has('formula', need)) prefix.pour(need, false);
  prefix.unlink(name);
  prefix.pour(name, prefix.receipt(name).installed_on_request, NEWER);
  if (!process.env.HOMEBREW_NO_INSTALL_CLEANUP)
    fs.rmSync(prefix.at('Cellar', name, old), { recursive: true });
  return undefined;
}

/** Outdated dependencies go first, and outdated dependents follow. One failure stops no other. */
export function upgrade(type, packages, flags) {
  const errors = [];
  const named = packages.flatMap(({ name }) => {
    if (!prefix.has(type, name)) errors.push(`Error: ${name} not installed`);
    else if (!isOutdated(type, name)) complain(`Warning: ${name} already installed`);
    else if (isPinned(type, name)) errors.push(`Error: Not upgrading 1 pinned package:\n${name}`);
    else return name;
    return [];
  });
  const canMove = (name) => isOutdated('formula', name) && !isPinned('formula', name);
  const needed = named.flatMap((name) => needsOf(type, name)).filter(canMove);
  const follows = (name) =>
    canMove(name) && needsOf('formula', name).some((need) => named.includes(need));
  const dependents = process.env.HOMEBREW_NO_INSTALLED_DEPENDENTS_CHECK
    ? []
    : prefix.installed('formula').filter(follows);
  const formulae = new Set(type === 'cask' ? needed : [...needed, ...named, ...dependents]);

  if (flags.includes('--dry-run')) {
    say(`==> Would upgrade ${formulae.size} outdated packages`);
    for (const name of formulae) say(`${name.padEnd(10)}  ${prefix.version(name)} -> ${NEWER}`);
  } else {
    errors.push(...[...formulae].flatMap((name) => upgradeFormula(name) ?? []));
    for (const name of type === 'cask' ? named : []) {
      if (faults().signalAt?.[0] === `upgrading ${name}`) {
        prefix.halfUpgrade(name, NEWER);
        interrupt();
      }
      // The old version is purged, whatever the variables say.
      prefix.remove('cask', name);
      prefix.stage(name, NEWER);
    }
  }
  if (errors.length > 0) throw new Exit(1, errors.join('\n'));
}

/** It runs no Ruby, and does what the real one was seen to do with niwa's one script. */
export function ruby([flag, , argument]) {
  if (flag !== '-e') throw new Exit(1, `Error: invalid option: ${flag}`);
  if (!process.env.HOMEBREW_DEV_CMD_RUN) throw new Exit(1, 'developer mode has been turned on');
  const moves = JSON.parse(argument);
  for (const { name, version } of moves) {
    const keg = prefix.at('Cellar', name, version);
    if (!fs.existsSync(keg)) throw new Exit(1, `${keg} is not a directory`);
  }
  for (const { name, version, linked, newer } of moves) {
    prefix.unlink(name);
    prefix.link(name, { optOnly: !linked, version });
    for (const each of newer)
      fs.rmSync(prefix.at('Cellar', name, each), { recursive: true, force: true });
  }
}
