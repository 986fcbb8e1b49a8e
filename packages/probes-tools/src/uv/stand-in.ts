import fs from 'node:fs';
import { Exit, put, say } from '../../../../test/stand-ins/state.ts';
import { LATEST, resolve } from '../language/stand-in-registry.ts';

function uv([, verb, ...args]) {
  const root = `${process.env.HOME}/.local/share/uv/tools`;
  if (verb === 'list') {
    for (const name of fs.readdirSync(root)) say(`${name} v1.0.0 [latest: ${LATEST}]\n- ${name}`);
    return;
  }
  const { name, version, asked } = resolve(args.at(-1));
  const [folder, receipt] = [`${root}/${name}`, `${root}/${name}/uv-receipt.toml`];
  if (verb !== 'install' && !fs.existsSync(receipt))
    throw new Exit(2, `error: \`${name}\` is not installed`);
  if (verb === 'uninstall') return fs.rmSync(folder, { recursive: true });
  const specifier = asked ? `, specifier = "==${asked}"` : '';
  if (verb === 'install')
    put(receipt, `[tool]\nrequirements = [{ name = "${name}"${specifier} }]\n`);
  else if (fs.readFileSync(receipt, 'utf8').includes('specifier'))
    throw new Exit(1, `error: Failed to upgrade ${name}`);
  if (!asked && fs.existsSync(`${folder}/lib`) && !args.includes('--upgrade')) return;
  fs.rmSync(`${folder}/lib`, { recursive: true, force: true });
  put(
    `${folder}/lib/python3.13/site-packages/${name.replaceAll('-', '_')}-${version}.dist-info/METADATA`,
    '',
  );
  put(`${folder}/bin/python`, '');
}

export default { uv };
