import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';

/** The names and contents of the folders that the archive holds as tarballs for a resource. */
export function archivedText(world, identity) {
  return world
    .json('explain', identity)
    .archived.map((copy) => fs.readFileSync(world.path(copy)))
    .filter((bytes) => bytes[0] === 0x1f)
    .map((bytes) => gunzipSync(bytes).toString('latin1'))
    .join('');
}
