import fs from 'node:fs';
import { Exit, put } from '../../../../test/stand-ins/state.ts';
import { resolve } from '../language/stand-in-registry.ts';

function pipx([verb, ...args]) {
  const { HOME, PIP_CONSTRAINT } = process.env;
  const held = PIP_CONSTRAINT && fs.readFileSync(new URL(PIP_CONSTRAINT), 'utf8').trim();
  const { name, version } = resolve(held || args.at(-1));
  const folder = `${HOME}/.local/pipx/venvs/${name}`;
  if (fs.existsSync(folder) === (verb === 'install')) throw new Exit(1, `cannot ${verb} ${name}`);
  if (verb === 'uninstall') return fs.rmSync(folder, { recursive: true });
  const main_package = { package_or_url: args.at(-1), package_version: version };
  put(`${folder}/pipx_metadata.json`, JSON.stringify({ main_package }));
  put(`${folder}/bin/python`, '');
}

export default { pipx };
