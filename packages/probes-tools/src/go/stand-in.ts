import fs from 'node:fs';
import path from 'node:path';
import { put, say } from '../../../../test/stand-ins/state.ts';
import { resolve } from '../language/stand-in-registry.ts';

/** A program is only the text that `go version -m` prints of it. */
function go([verb, ...args]) {
  const last = args.at(-1);
  if (verb === 'version') {
    for (const file of fs.readdirSync(last).map((name) => path.join(last, name)))
      say(`${file}: go1.26.3\n${fs.readFileSync(file, 'utf8')}`);
    return;
  }
  const { name, version } = resolve(last);
  put(
    `${process.env.HOME}/go/bin/${path.basename(name)}`,
    `\tpath\t${name}\n\tmod\t${name}\tv${version}\th1:sum=`,
  );
}

export default { go };
