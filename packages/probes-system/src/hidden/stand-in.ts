import fs from 'node:fs';
import { Exit, recall, remember, requireRoot, say } from '../../../../test/stand-ins/state.ts';

function mustExist(tool, path) {
  if (!fs.lstatSync(path, { throwIfNoEntry: false }))
    throw new Exit(1, `${tool}: ${path}: No such file or directory`);
}

function stat([flag, format, ...paths]) {
  if (`${flag} ${format}` !== '-f %Sf') throw new Exit(1, 'usage: stat');
  for (const path of paths) {
    mustExist('stat', path);
    say(recall('flags')[path]?.join() || '-');
  }
}

function chflags([flag, word, path]) {
  if (flag !== '-h' || !/^(no)?hidden$/.test(word)) throw new Exit(1, 'usage: chflags');
  mustExist('chflags', path);
  if (!path.startsWith(process.env.HOME)) requireRoot('chflags');
  const others = (recall('flags')[path] ?? []).filter((each) => each !== 'hidden');
  remember('flags', (all) => ({ ...all, [path]: word === 'hidden' ? [...others, word] : others }));
}

function xattr([flags, name, ...rest]) {
  const path = rest.at(-1);
  if (flags === '-swx') return remember('finder-info', (all) => ({ ...all, [path]: rest[0] }));
  const hex = recall('finder-info')[path];
  if (flags !== '-spx' || !hex) throw new Exit(1, `xattr: ${path}: No such xattr: ${name}`);
  for (const row of hex.toUpperCase().match(/.{32}/g)) say(row.match(/../g).join(' '));
}

export default { '/usr/bin/stat': stat, chflags, xattr };
