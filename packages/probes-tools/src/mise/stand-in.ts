import fs from 'node:fs';
import path from 'node:path';
import { Exit, faults, put, say } from '../../../../test/stand-ins/state.ts';

const inHome = (...parts) => path.join(process.env.HOME, ...parts);
const configFolder = () => inHome('.config/mise');
const installsOf = (tool) => inHome('.local/share/mise/installs', tool);
const namesIn = (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);
const textOf = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
const byNumber = (a, b) => a.localeCompare(b, 'en', { numeric: true });

const configFiles = () =>
  [configFolder(), `${configFolder()}/conf.d`].flatMap((folder) =>
    namesIn(folder).flatMap((name) => (name.endsWith('.toml') ? `${folder}/${name}` : [])),
  );

function newest(versions, wanted) {
  const prefix = wanted.replace(/^(prefix:|v)/, '');
  return versions.findLast(
    (version) => wanted === 'latest' || `${version}.`.startsWith(`${prefix}.`),
  );
}

const released = (tool) =>
  faults().mise?.[tool] ?? { node: ['20.1.0', '22.11.0'], go: ['1.24.2'] }[tool] ?? [];

/** A killed install leaves its folder, and a mark in the cache. */
const installed = (tool) =>
  namesIn(installsOf(tool))
    .filter(
      (version) =>
        !fs.existsSync(`${process.env.XDG_CACHE_HOME}/mise/${tool}/${version}/incomplete`),
    )
    .sort(byNumber);

/** A tool's versions come sorted, whatever the order of its entry. */
function requests() {
  const entries = configFiles().flatMap((file) =>
    Array.from(textOf(file).matchAll(/^(\w+) = ([^#\n]*)/gm), ([, tool, value]) => {
      const versions = Array.from(value.matchAll(/"(.*?)"/g), ([, wanted]) => {
        const whole = newest(installed(tool), wanted);
        return {
          version: whole ?? wanted,
          requested_version: wanted,
          install_path: path.join(installsOf(tool), whole ?? wanted),
          source: { type: 'mise.toml', path: file },
          installed: !!whole,
          active: !!whole,
        };
      });
      return [tool, versions.sort((a, b) => byNumber(a.version, b.version))];
    }),
  );
  return Object.fromEntries(entries);
}

/** It starts from an empty folder. */
function install(tool, wanted) {
  const version = newest(released(tool), wanted);
  if (!version) throw new Exit(1, `mise ERROR no version of ${tool} matches ${wanted}`);
  const folder = path.join(installsOf(tool), version);
  fs.rmSync(folder, { recursive: true, force: true });
  put(`${folder}/bin/${tool}`, '');
  fs.chmodSync(`${folder}/bin/${tool}`, 0o755);
  if (tool === 'node' && faults().npm) fs.copyFileSync(faults().npm, `${folder}/bin/npm`);
  return version;
}

function prunable() {
  const unused = (tool) =>
    installed(tool).filter(
      (version) => !requests()[tool]?.some((each) => each.version === version),
    );
  return Object.fromEntries(
    namesIn(installsOf('')).map((tool) => [tool, unused(tool).map((version) => ({ version }))]),
  );
}

/** The new entry takes the place of a whole list, and of the comment after it. */
function use(file, tool, wanted) {
  const version = newest(installed(tool), wanted) ?? install(tool, wanted);
  // From 2026.9, it keeps a global lock up to date.
  const lock = `${configFolder()}/mise.lock`;
  if (textOf(file).includes('lockfile = true')) {
    const others = textOf(lock).replace(new RegExp(`\\[\\[tools.${tool}]][^[]*`), '');
    put(lock, `${others}[[tools.${tool}]]\nversion = "${version}"\n\n`);
  }
  const [text, entry] = [textOf(file) || '[tools]\n', `${tool} = "${wanted}"`];
  const earlier = new RegExp(`^${tool} = .*`, 'm');
  put(file, earlier.test(text) ? text.replace(earlier, entry) : `${text}${entry}\n`);
}

function mise(args) {
  if (fs.existsSync('mise.toml'))
    throw new Exit(1, `mise ERROR Config files in ${process.cwd()}/mise.toml are not trusted.`);
  if (args.join(' ') === 'ls --global --json') return say(JSON.stringify(requests()));
  if (args.join(' ') === 'ls --prunable --json') return say(JSON.stringify(prunable()));
  if (args.join(' ') === 'bin-paths')
    return say(
      Object.values(requests())
        .flat()
        .map((each) => `${each.install_path}/bin`)
        .join('\n'),
    );
  const [tool, wanted = 'latest'] = args.at(-1).split('@');
  switch (args.slice(0, Math.min(2, args.length - 1)).join(' ')) {
    case 'latest':
      if (/:|^system$/.test(wanted)) throw new Exit(1, `mise ERROR invalid version: ${args[1]}`);
      return say(newest(released(tool), wanted) ?? '');
    case 'use --global':
      return use(configFiles()[0] ?? `${configFolder()}/config.toml`, tool, wanted);
    case 'use --path':
      return use(args[2], tool, wanted);
    case 'install --force':
      return void install(tool, wanted);
    case 'uninstall':
      return fs.rmSync(path.join(installsOf(tool), wanted), { recursive: true, force: true });
    default:
      throw new Exit(2, 'error: unexpected argument');
  }
}

export default { mise };
