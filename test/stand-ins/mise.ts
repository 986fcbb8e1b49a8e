import fs from 'node:fs';
import path from 'node:path';
import { Exit, faults, put, say } from './state.ts';

const configFile = () => path.join(process.env.HOME, '.config/mise/config.toml');
const installOf = (tool, version) =>
  path.join(process.env.HOME, '.local/share/mise/installs', tool, version);

function active() {
  const text = fs.existsSync(configFile()) ? fs.readFileSync(configFile(), 'utf8') : '';
  return Object.fromEntries(
    [...text.matchAll(/^(\w+) = "(.*)"$/gm)].map(([, tool, version]) => [tool, version]),
  );
}

function activate(tools) {
  put(
    configFile(),
    `[tools]\n${Object.entries(tools)
      .map(([tool, version]) => `${tool} = "${version}"\n`)
      .join('')}`,
  );
}

function latest(tool, wanted) {
  const versions =
    faults().mise?.[tool] ?? { node: ['20.1.0', '22.11.0'], go: ['1.24.2'] }[tool] ?? [];
  return versions.findLast(
    (version) => wanted === 'latest' || `${version}.`.startsWith(`${wanted}.`),
  );
}

export function mise(args) {
  const [tool, wanted = 'latest'] = args.at(-1).split('@');
  switch (args.slice(0, -1).join(' ')) {
    case 'latest':
      return say(latest(tool, wanted) ?? '');
    case 'use --global': {
      const version = latest(tool, wanted);
      if (!version) throw new Exit(1, `mise ERROR no version of ${tool} matches ${wanted}`);
      fs.mkdirSync(path.join(installOf(tool, version), 'bin'), { recursive: true });
      if (tool === 'node' && faults().npm)
        fs.copyFileSync(faults().npm, path.join(installOf(tool, version), 'bin/npm'));
      return activate({ ...active(), [tool]: wanted });
    }
    case 'unuse --global --no-prune':
      return activate(
        Object.fromEntries(Object.entries(active()).filter(([name]) => name !== tool)),
      );
    case 'uninstall':
      return fs.rmSync(installOf(tool, wanted), { recursive: true, force: true });
    default:
      throw new Exit(2, 'error: unexpected argument');
  }
}
