import fs from 'node:fs';
import { Exit, put } from '../../../../test/stand-ins/state.ts';
import { resolve } from '../language/stand-in-registry.ts';

const SOURCE = 'registry+https://github.com/rust-lang/crates.io-index';

function cargo([verb, ...args]) {
  const root = `${process.env.HOME}/.cargo`;
  const { name, version } = resolve(args.at(-1));
  const [list, program] = [`${root}/.crates.toml`, `${root}/bin/${name}`];
  const lines = fs.existsSync(list) ? fs.readFileSync(list, 'utf8').split('\n') : ['[v1]'];
  const others = lines.filter((line) => !line.startsWith(`"${name} `));
  if (verb === 'install') {
    put(program, version);
    others.push(`"${name} ${version} (${SOURCE})" = ["${name}"]`);
  } else if (fs.existsSync(program)) fs.rmSync(program);
  else
    throw new Exit(101, `error: package ID specification \`${name}\` did not match any packages`);
  put(list, others.join('\n'));
}

export default { cargo };
