import fs from 'node:fs';
import path from 'node:path';
import { lookUp } from './catalogue.ts';
import { Prefix } from './prefix.ts';
import { askPassword, complain, Exit, faults, pause, put, readJson, say } from './state.ts';

const prefix = new Prefix(process.env);
const trustFile = () => path.join(process.env.HOME, '.homebrew/trust.json');
const trusted = () => readJson(trustFile(), {}).trustedtaps ?? [];
const needsOf = (name) => (prefix.receipt(name).runtime_dependencies ?? []).map((d) => d.full_name);

const FLAGS = {
  install: ['--formula', '--cask', '--adopt'],
  uninstall: ['--formula', '--cask', '--force'],
  info: ['--formula', '--cask', '--json=v2'],
};

function resolveAll(type, names) {
  return names.map((asked) => {
    const found = lookUp(type, asked);
    if (found?.tap && !asked.includes('/') && !trusted().includes(found.tap)) {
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

/** Returns what went wrong, if anything did. */
function installOne(type, { name, app, tap, fails, unlinkable, needsPassword }, flags) {
  const { signalAt, slow } = faults();
  if (prefix.has(type, name)) return void complain(`Warning: ${name} 1.0 is already installed`);
  if (slow === name) pause(2000);
  if (signalAt?.[0] === name) {
    if (type === 'formula') fs.mkdirSync(prefix.at('Cellar', name, '1.0/bin'), { recursive: true });
    process.kill(process.ppid, signalAt[1]);
    pause(200);
    throw new Exit(130);
  }
  if (fails) return `Error: ${name}: An exception occurred within a child process`;
  if (needsPassword && !askPassword())
    return `Error: ${name}: Failure while executing; \`/usr/bin/sudo\``;
  if (app && fs.existsSync(prefix.app(app)) && !flags.includes('--adopt')) {
    return `Error: ${name}: It seems there is already an App at '${prefix.app(app)}'.`;
  }
  if (tap) fs.mkdirSync(prefix.tap(tap), { recursive: true });
  if (type === 'cask') return void prefix.stage(name);
  prefix.pour(name);
  if (name === 'node' && faults().npm)
    fs.copyFileSync(faults().npm, path.join(process.env.PATH, 'npm'));
  if (!unlinkable) return undefined;
  say(`To force the link and overwrite all conflicting files:\n  brew link --overwrite ${name}`);
  return 'Error: The `brew link` step did not complete successfully';
}

function install(type, names, flags) {
  const errors = resolveAll(type, names).flatMap((each) => installOne(type, each, flags) ?? []);
  if (errors.length > 0) throw new Exit(1, errors.join('\n'));
}

function uninstall(type, asked, flags) {
  const names = asked.map((name) => lookUp(type, name)?.name ?? name);
  const staying = prefix.installed('formula').filter((name) => !names.includes(name));
  const needed = names.find((name) => staying.some((other) => needsOf(other).includes(name)));
  if (type === 'formula' && needed) throw new Exit(1, `Error: Refusing to uninstall ${needed}`);

  const absent = names.filter((name) => !prefix.has(type, name));
  for (const name of names.filter((each) => !absent.includes(each))) {
    if (fs.existsSync(prefix.at('var/homebrew/pinned', name)) && !flags.includes('--force')) {
      complain(`Error: ${name} is pinned. You must unpin it to uninstall.`);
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
  const found = resolveAll(type, names);
  const casks = found.map(({ name, oldNames = [] }) => ({ token: name, old_tokens: oldNames }));
  const formulae = found.map(({ name, aliases = [], oldNames = [] }) => ({
    name,
    aliases,
    oldnames: oldNames,
  }));
  say(JSON.stringify(type === 'cask' ? { formulae: [], casks } : { formulae, casks: [] }));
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
}

export function brew([verb, ...args]) {
  if (verb === 'services') return services(args);
  if (verb === 'outdated') {
    const formulae = (faults().outdated ?? []).map((name) => ({ name, current_version: '2.0' }));
    return say(JSON.stringify({ formulae, casks: [] }));
  }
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
    case 'info':
      return info(type, names);
    case 'tap':
      return put(path.join(prefix.tap(name), '.git/config'), `[remote "origin"]\n\turl = ${url}\n`);
    case 'untap':
      return untap(name);
    case 'trust':
      return trust([...trusted(), name]);
    case 'untrust':
      return trust(trusted().filter((tap) => tap !== name));
    default:
      throw new Exit(1, `Error: Unknown command: brew ${verb}`);
  }
}
