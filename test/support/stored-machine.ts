// Puts back a machine that a release set up. test/fixtures/state-0.2.0/README.md gives the format.
import fs from 'node:fs';
import { inspect } from 'node:util';
import { withSystemd } from '../../packages/probes-system/src/service/stand-in.ts';
import { hardwareId } from '../stand-ins/state.ts';
import { sha256, Upstream } from './upstream.ts';

const FIXTURES = new URL('../fixtures/', import.meta.url);

/** What the machine of state-0.2.0 had installed from. */
export function serve(upstream) {
  for (const name of ['one', 'two']) upstream.publish(name, '1.0.0');
  for (const repo of ['acme/a', 'acme/b']) upstream.release(repo, 'v1', { 'x-macos': repo });
}

/** What is different on each scratch machine. */
export function placeholders(world, upstream) {
  return {
    '{folder}': world.folder,
    '{folder in a name}': world.folder.replaceAll('_', '__').replaceAll('/', '_s'),
    '{upstream}': upstream.url,
    '{npm}': upstream.npm,
    '{hardware}': hardwareId(world.env),
  };
}

const RECORD = /=== (\w+) (\d+) (.*?)\n(.*?)\n(?==== |$)/gs;

function filledIn(name, values) {
  return Object.entries(values).reduce(
    (text, [placeholder, value]) => text.replaceAll(placeholder, () => value),
    fs.readFileSync(new URL(name, FIXTURES), 'utf8'),
  );
}

/** An archived copy is named by its digest, which changes with a path that it holds. */
function withDigests(text) {
  let filled = text;
  for (const [, , , name, body] of text.matchAll(RECORD)) {
    const [placeholder] = name.match(/\{digest \d+\}$/) ?? [];
    if (placeholder) filled = filled.replaceAll(placeholder, sha256(body));
  }
  return filled;
}

/** 0.3.0 named the mark of a file with a secret by the digest of its whole path, in lower case. */
const withPathDigests = (text) =>
  text.replace(/\{digest of (.+?)\}/g, (_, path) => sha256(path.toLowerCase()));

const withKey = (text) =>
  text.replace(
    /\{throwaway ([\w ]+)\}/,
    (_, groups) => `AGE-SECRET-KEY-1${groups.replaceAll(' ', '').toUpperCase()}`,
  );

/** Returns each entry of its journal, oldest first, with what that run changed as it was before. */
export function restore(world, upstream, fixture = 'state-0.2.0') {
  const values = placeholders(world, upstream);
  const text = withKey(withDigests(withPathDigests(filledIn(`${fixture}/machine.txt`, values))));
  for (const [, type, mode, name, body] of text.matchAll(RECORD)) {
    const file = `${world.folder}/${name}`;
    if (type === 'link') world.link(file, body);
    else if (type === 'folder') fs.mkdirSync(file, { recursive: true });
    else world.write(file, Buffer.from(body, type === 'text' ? 'utf8' : 'base64'));
    if (type !== 'link') fs.chmodSync(file, Number.parseInt(mode, 8));
  }
  return JSON.parse(filledIn(`${fixture}/entries.json`, values));
}

/** A new world that holds a fixture's machine, such as `state-0.3.0/mac`, and that fixture's entries. */
export async function storedMachine(fixture) {
  const upstream = await Upstream.start();
  const world = upstream.world();
  world.env.npm_config_prefix = world.path('~/.npm-global');
  if (fixture.endsWith('/linux')) withSystemd(world);
  return { world, entries: restore(world, upstream, fixture) };
}

/** What programs keep for themselves. Preferences are read through their cache instead. */
const UNSEEN =
  /^~\/(\.npm|\.local\/share\/niwa)(\/|$)|\/Library\/Preferences\/|^~.*\/\.git\/(?!HEAD$)/;
/** The files in which stand-ins keep the system's settings. */
const MEMORIES =
  'mas launchd names shells pmset sshd nvram firewall flags login-items handlers hidutil dpkg gsettings systemd'.split(
    ' ',
  );
/** A stand-in keeps one of these for a thing that it no longer has. */
const EMPTIED = ['[]', '{}'];
const DOMAINS = [
  'com.apple.dock',
  'com.apple.finder',
  'org.example',
  'ByHost/org.example',
  '/Library/Preferences/org.example',
];

/** All that a person would see of the machine and its config, by name. */
export function visible(world) {
  const files = (root, prefix = root) =>
    Object.entries(world.snapshot(root)).map(([name, entry]) => [`${prefix}/${name}`, entry]);
  const named = (prefix, things) =>
    Object.entries(things).map(([name, thing]) => [
      `${prefix} ${name}`,
      inspect(thing, { sorted: true, depth: null, breakLength: Infinity, compact: true }),
    ]);
  const taps = Object.keys(world.snapshot(`${world.env.HOMEBREW_PREFIX}/Library/Taps`));
  const present = (type, names) => names.map((name) => [`${type} ${name}`, 'present']);
  return Object.fromEntries(
    [
      ...files('~'),
      ...files('@self'),
      ...files(world.env.NIWA_ROOT, ''),
      ...['formula', 'cask'].flatMap((type) => present(type, world.brew.installed(type))),
      ...present(
        'tap',
        taps.filter((name) => name.split('/').length === 2),
      ),
      ...MEMORIES.flatMap((name) => named(name, world.memory(name))).filter(
        ([, text]) => !EMPTIED.includes(text),
      ),
      ...DOMAINS.flatMap((domain) => named(domain, world.preferences.read(domain))),
    ].filter(([name]) => !UNSEEN.test(name)),
  );
}
