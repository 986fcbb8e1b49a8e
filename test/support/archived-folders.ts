import fs from 'node:fs';

/** All that the archive holds for a resource. A folder is a plain tar, so its files' text is there too. */
export function archivedText(world, identity) {
  return world
    .json('explain', identity)
    .archived.map((copy) => fs.readFileSync(world.path(copy), 'latin1'))
    .join('');
}
