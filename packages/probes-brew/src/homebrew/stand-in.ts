import fs from 'node:fs';
import path from 'node:path';
import {
  askPassword,
  complain,
  Exit,
  faults,
  pause,
  put,
  remember,
  say,
} from '../../../../test/stand-ins/state.ts';
import { installCask, interrupt, pkgutil } from './stand-in-casks.ts';
import { lookUp } from './stand-in-catalogue.ts';
import { Prefix } from './stand-in-prefix.ts';
import { printDaemon, services } from './stand-in-services.ts';
import { hasLostTrust, isUntrusted, reference, trust, trusted } from './stand-in-trust.ts';
import { outdated, ruby, upgrade } from './stand-in-upgrades.ts';

const prefix = new Prefix(process.env);
const needsOf = (name) => (prefix.receipt(name).runtime_dependencies ?? []).map((d) => d.full_name);

const FLAGS = {
  install: [
    '--formula',
    '--cask',
    '--adopt',
    '--HEAD',
    '--require-sha',
    '--force',
    '--dry-run',
    '--as-dependency',
  ],
  uninstall: ['--formula', '--cask', '--force'],
  reinstall: ['--formula', '--cask', '--require-sha'],
  upgrade: ['--formula', '--cask', '--dry-run'],
  info: ['--formula', '--cask', '--json=v2'],
  link: ['--force'],
  tab: ['--formula', '--installed-on-request', '--no-installed-on-request'],
};

function resolveAll(type, names) {
  return names.map((asked) => {
    const found = lookUp(type, asked);
    if (!asked.includes('/') && isUntrusted(found)) {
      throw new Exit(
        1,
        `Error: Refusing to load formula ${found.tap}/${asked} from untrusted tap ${found.tap}.`,
      );
    }
    if (found) return found;
    throw new Exit(
      1,
      type === 'cask'
        ? `Warning: Cask '${asked}' is unavailable: No Cask with this name exists.\nError: No casks found for ${asked}.`
        : `Warning: No available formula with the name "${asked}".\nError: No formulae found for ${asked}.`,
    );
  });
}

function postInstall({ name, postInstallNeeds }) {
  if (!postInstallNeeds || fs.existsSync(prefix.at(postInstallNeeds))) return undefined;
  say(`You can try again using:\n  brew postinstall ${name}`);
  return 'Warning: The post-install step did not complete successfully';
}

/** Returns what went wrong, if anything did. */
function installOne(type, found, flags) {
  const { name, tap, fails, unlinkable, needsPassword } = found;
  const { signalAt, slow } = faults();
  if (prefix.has(type, name)) return void complain(`Warning: ${name} 1.0 is already installed`);
  if (slow === name) pause(2000);
  if (signalAt?.[0] === name) {
    if (type === 'formula') fs.mkdirSync(prefix.at('Cellar', name, '1.0/bin'), { recursive: true });
    interrupt();
  }
  if (fails) return `Error: ${name}: An exception occurred within a child process`;
  if (found.disabled)
    return `Error: ${name} has been disabled because it is not maintained upstream!`;
  if (needsPassword && !askPassword())
    return `Error: ${name}: Failure while executing; \`/usr/bin/sudo\``;
  if (tap) fs.mkdirSync(prefix.tap(tap), { recursive: true });
  if (type === 'cask') return installCask(found, flags);
  prefix.pour(name, !flags.includes('--as-dependency'));
  if (signalAt?.[0] === `setting up ${name}`) interrupt();
  if (name === 'node' && faults().npm) fs.cpSync(faults().npm, prefix.at('bin/npm'));
  if (!unlinkable) return postInstall(found);
  say(`To force the link and overwrite all conflicting files:\n  brew link --overwrite ${name}`);
  return 'Error: The `brew link` step did not complete successfully';
}

function failWith(errors) {
  if (errors.some(Boolean)) throw new Exit(1, errors.filter(Boolean).join('\n'));
}

function install(type, names, flags) {
  const packages = resolveAll(type, names);
  if (flags.includes('--dry-run')) return say(`==> Would install ${names.join(' ')}`);
  const errors = packages.map((each) => installOne(type, each, flags));
  const caveats = packages.flatMap(({ name, caveats }) =>
    caveats ? `==> ${name}\n${caveats}` : [],
  );
  if (caveats.length > 0) say(['==> Caveats', ...caveats].join('\n'));
  failWith(errors);
}

function reinstall(type, asked, flags) {
  const [{ name }] = resolveAll(type, [asked]);
  const isDependency = type === 'formula' && !prefix.receipt(name).installed_on_request;
  // It installs the newest version in place of the keg in use, and leaves the other kegs.
  if (type === 'formula' && faults().outdated?.includes(name)) {
    fs.rmSync(prefix.at('Cellar', name, prefix.version(name)), { recursive: true });
    return prefix.pour(name, !isDependency, '2.0');
  }
  prefix.remove(type, name);
  install(type, [asked], isDependency ? [...flags, '--as-dependency'] : flags);
}

function link({ name, kegOnly, unlinkable }, flags) {
  if (unlinkable) throw new Exit(1, `Error: Could not symlink bin/${name}`);
  if (kegOnly && !flags.includes('--force'))
    complain(`Warning: ${name} is keg-only and must be linked with \`--force\`.`);
  else prefix.link(name);
}

function tab({ name }, flags) {
  const installed_on_request = flags.includes('--installed-on-request');
  const receipt = { ...prefix.receipt(name), installed_on_request };
  put(prefix.at('opt', name, 'INSTALL_RECEIPT.json'), JSON.stringify(receipt));
}

function uninstall(type, asked, flags) {
  const names = asked.map((name) => lookUp(type, name)?.name ?? name);
  const staying = prefix.installed('formula').filter((name) => !names.includes(name));
  const needed = names.find((name) => staying.some((other) => needsOf(other).includes(name)));
  if (type === 'formula' && needed) throw new Exit(1, `Error: Refusing to uninstall ${needed}`);

  const absent = names.filter((name) => !prefix.has(type, name));
  for (const name of names.filter((each) => !absent.includes(each))) {
    const pins = type === 'cask' ? 'pinned_casks' : 'pinned';
    const gone = type === 'cask' && prefix.apps(name).find((app) => !fs.existsSync(app));
    if (fs.existsSync(prefix.at('var/homebrew', pins, name)) && !flags.includes('--force')) {
      complain(`Error: ${name} is pinned. You must unpin it to uninstall.`);
    } else if (gone && !flags.includes('--force')) {
      throw new Exit(1, `Error: It seems the App source '${gone}' is not there.`);
    } else {
      prefix.remove(type, name);
    }
  }
  if (!process.env.HOMEBREW_NO_AUTOREMOVE) {
    const left = prefix.installed('formula');
    for (const name of left) {
      const wanted = prefix.receipt(name).installed_on_request;
      if (!wanted && !left.some((other) => needsOf(other).includes(name)))
        prefix.remove('formula', name);
    }
  }
  if (absent.length > 0 && !flags.includes('--force'))
    throw new Exit(1, `Error: No such keg: ${absent[0]}`);
}

function info(type, names) {
  for (const name of names.filter((each) => each.split('/').length === 3)) {
    const tap = path.dirname(name);
    if (fs.existsSync(prefix.tap(tap))) continue;
    throw new Exit(
      1,
      `Error: No available formula with the name "${name}".\nThis command requires the tap ${tap}.`,
    );
  }
  const found = resolveAll(type, names).map(({ name, aliases = [], oldNames = [], disabled }) =>
    type === 'cask'
      ? {
          token: name,
          old_tokens: oldNames,
          auto_updates: lookUp(type, name).updatesItself ?? null,
          artifacts: prefix.stanzas(name, { targets: true }),
        }
      : {
          name,
          aliases,
          oldnames: oldNames,
          disabled: !!disabled,
          keg_only: !!lookUp(type, name).kegOnly,
        },
  );
  say(JSON.stringify({ formulae: [], casks: [], [type === 'cask' ? 'casks' : 'formulae']: found }));
}

function untap(name) {
  const used = prefix
    .installed('formula')
    .some((each) => prefix.receipt(each).source?.tap === name);
  if (used)
    throw new Exit(1, `Error: Refusing to untap ${name} because it contains installed formulae`);
  fs.rmSync(prefix.tap(name), { recursive: true });
}

function brew([verb, ...args]) {
  if (verb === 'services') return services(args);
  if (verb === 'ruby') return ruby(args);
  const flags = args.filter((arg) => arg.startsWith('-'));
  const names = args.filter((arg) => !arg.startsWith('-'));
  const type = flags.includes('--cask') ? 'cask' : 'formula';
  if (verb === 'outdated') {
    resolveAll(
      type,
      names.filter((name) => hasLostTrust(lookUp(type, name))),
    );
    return outdated(flags, names);
  }
  const invalid = flags.find((flag) => !FLAGS[verb]?.includes(flag));
  if (invalid) throw new Exit(1, `Error: invalid option: ${invalid}`);
  if (names.length === 0)
    throw new Exit(1, 'Error: Invalid usage: this command requires an argument');
  const [name, url = `https://example.invalid/${name}`] = names;

  switch (verb) {
    case 'install':
      return install(type, names, flags);
    case 'uninstall':
      return uninstall(type, names, flags);
    case 'upgrade':
      return upgrade(type, resolveAll(type, names), flags);
    case 'reinstall':
      return reinstall(type, name, flags);
    case 'link':
      // A keg can be linked even if its formula is no longer known.
      return link(lookUp(type, name) ?? { name }, flags);
    case 'unlink':
      return prefix.unlink(lookUp(type, name).name);
    case 'tab':
      return tab(lookUp(type, name), flags);
    case 'postinstall':
      return failWith([postInstall(lookUp(type, name))]);
    case 'info':
      return info(type, names);
    case 'tap':
      return put(path.join(prefix.tap(name), '.git/config'), `[remote "origin"]\n\turl = ${url}\n`);
    case 'untap':
      return untap(name);
    case 'trust':
      return trust([...trusted(), reference(name)]);
    case 'untrust':
      remember('untrusted', (taps) => ({ ...taps, [name]: true }));
      return trust(trusted().filter((tap) => tap !== reference(name)));
    default:
      throw new Exit(1, `Error: Unknown command: brew ${verb}`);
  }
}

export default { brew, pkgutil, 'launchctl print system/sh.brew.': printDaemon };
