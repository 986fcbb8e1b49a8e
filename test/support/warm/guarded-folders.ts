// macOS's privacy rule. Where a Mac would raise a dialog for the watcher, this ends the test's run.
import fs from 'node:fs';
import path from 'node:path';

const GUARDED =
  /^\/(Desktop|Documents|Downloads|Library\/(CloudStorage|Mobile Documents|(Group )?Containers\/[^/]+))\//i;

function resolved(file) {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return file === '/' ? file : path.join(resolved(path.dirname(file)), path.basename(file));
  }
}

const entry = (file) => path.join(resolved(path.dirname(file)), path.basename(file));
const contents = (file) => `${resolved(file)}/`;

function refuseIfGuarded(file, reached) {
  const { HOME, NIWA_PLATFORM } = process.env;
  if (!process.argv.includes('--notify') || NIWA_PLATFORM !== 'darwin') return;
  if (typeof file !== 'string' || !file.startsWith('/')) return;
  const real = reached(file);
  const config = process.argv[process.argv.indexOf('--config') + 1];
  const isConfig =
    `${real}/`.startsWith(contents(config)) || contents(config).startsWith(`${real}/`);
  if (isConfig || !real.startsWith(HOME) || !GUARDED.test(real.slice(HOME.length))) return;
  // niwa would catch an exception, and go on.
  fs.writeSync(2, `macOS asks whether "node" may open ${file}\n`);
  process.exit(1);
}

const REACH = {
  lstatSync: entry,
  readlinkSync: entry,
  statSync: resolved,
  accessSync: resolved,
  existsSync: resolved,
  openSync: contents,
  readdirSync: contents,
};

export const guardedFs = {
  ...fs,
  ...Object.fromEntries(
    Object.entries(REACH).map(([name, reached]) => [
      name,
      (file, ...rest) => {
        refuseIfGuarded(file, reached);
        return fs[name](file, ...rest);
      },
    ]),
  ),
};

export const guardedSpawn = (spawn) => (file, args, options) => {
  for (const each of [file, options.cwd, ...args]) refuseIfGuarded(each, contents);
  return spawn(file, args, options);
};
