import fs from 'node:fs';
import path from 'node:path';
import {
  askPassword,
  complain,
  Exit,
  faults,
  pause,
  put,
  readJson,
  say,
} from '../../../../test/stand-ins/state.ts';
import { lookUp } from './stand-in-catalogue.ts';
import { Prefix } from './stand-in-prefix.ts';
import { outdated, ruby, upgrade } from './stand-in-upgrades.ts';

const prefix = new Prefix(process.env);
const trustFile = () => path.join(process.env.HOME, '.homebrew/trust.json');
const trusted = () => readJson(trustFile(), {}).trustedtaps ?? [];
const needsOf = (name) => (prefix.receipt(name).runtime_dependencies ?? []).map((d) => d.full_name);

const FLAGS = {
  install: ['--formula', '--cask', '--adopt', '--HEAD', '--require-sha'],
  uninstall: ['--formula', '--cask', '--force'],
  reinstall: ['--cask'],
  upgrade: ['--formula', '--cask', '--dry-run'],
  info: ['--formula', '--cask', '--json=v2'],
  link: ['--force'],
  tab: ['--formula', '--installed-on-request', '--no-installed-on-request'],
};

/** A tap with a remote of its own is trusted under that address. */
function reference(tap) {
  const config = path.join(prefix.tap(tap), '.git/config');
  const url = fs.existsSync(config) && /url = (.*)/.exec(fs.readFileSync(config, 'utf8'))[1];
  return !url || url.includes('github.com') ? tap : url;
}

function resolveAll(type, names) {
  return names.map((asked) => {
    const found = lookUp(type, asked);
    if (found?.tap && !asked.includes('/') && !trusted().includes(reference(found.tap))) {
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

function interrupt(signal) {
  process.kill(process.ppid, signal);
  pause(200);
  throw new Exit(130);
}

/** Returns what went wrong, if anything did. */
function installCask({ name, pkg, postflightFails }, flags) {
  const inTheWay = prefix.apps(name).find((app) => fs.existsSync(app));
  if (inTheWay && !pkg && !flags.includes('--adopt'))
    return `Error: ${name}: It seems there is already an App at '${inTheWay}'.`;
  if (!postflightFails) return void prefix.stage(name);
  // Rolling back deletes every app of the cask, the adopted ones included.
  prefix.remove('cask', name);
  const [moment, signal] = faults().signalAt ?? [];
  if (moment === `rolling back ${name}`) {
    prefix.begin(name);
    interrupt(signal);
  }
  return `Error: ${name}: Failure while executing its postflight`;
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
    interrupt(signalAt[1]);
  }
  if (fails) return `Error: ${name}: An exception occurred within a child process`;
  if (found.disabled)
    return `Error: ${name} has been disabled because it is not maintained upstream!`;
  if (needsPassword && !askPassword())
    return `Error: ${name}: Failure while executing; \`/usr/bin/sudo\``;
  if (tap) fs.mkdirSync(prefix.tap(tap), { recursive: true });
  if (type === 'cask') return installCask(found, flags);
  prefix.pour(name);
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
  const errors = packages.map((each) => installOne(type, each, flags));
  const caveats = packages.flatMap(({ name, caveats }) =>
    caveats ? `==> ${name}\n${caveats}` : [],
  );
  if (caveats.length > 0) say(['==> Caveats', ...caveats].join('\n'));
  failWith(errors);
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
          artifacts: prefix.apps(name).map((target) => ({ target })),
        }
      : { name, aliases, oldnames: oldNames, disabled: !!disabled },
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

function services([verb, name]) {
  const plist = path.join(
    process.env.HOME,
    `Library/LaunchAgents/sh.brew.${lookUp('formula', name)?.name}.plist`,
  );
  if (verb === 'stop') return fs.rmSync(plist, { force: true });
  if (verb !== 'start' || !fs.existsSync(prefix.at('opt', name)))
    throw new Exit(1, `Error: Formula \`${name}\` is not installed.`);
  put(plist, '');
  // The file stays, although launchd has refused it.
  if (lookUp('formula', name).startFails)
    throw new Exit(1, 'Bootstrap failed: 5: Input/output error');
}

function brew([verb, ...args]) {
  if (verb === 'services') return services(args);
  if (verb === 'outdated') return outdated(args);
  if (verb === 'ruby') return ruby(args);
  const flags = args.filter((arg) => arg.startsWith('-'));
  const names = args.filter((arg) => !arg.startsWith('-'));
  const invalid = flags.find((flag) => !FLAGS[verb]?.includes(flag));
  if (invalid) throw new Exit(1, `Error: invalid option: ${invalid}`);
  if (names.length === 0)
    throw new Exit(1, 'Error: Invalid usage: this command requires an argument');
  const type = flags.includes('--cask') ? 'cask' : 'formula';
  const [name, url = `https://example.invalid/${name}`] = names;
  const trust = (trustedtaps) => put(trustFile(), JSON.stringify({ trustedtaps }));

  switch (verb) {
    case 'install':
      return install(type, names, flags);
    case 'uninstall':
      return uninstall(type, names, flags);
    case 'upgrade':
      return upgrade(type, resolveAll(type, names), flags);
    case 'reinstall':
      prefix.remove(type, lookUp(type, name).name);
      return install(type, names, flags);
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
      return trust(trusted().filter((tap) => tap !== reference(name)));
    default:
      throw new Exit(1, `Error: Unknown command: brew ${verb}`);
  }
}

export default { brew };
