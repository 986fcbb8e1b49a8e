import { Disk, restore } from './disk.ts';
import { ok, promiseOf } from './stories.ts';

/** What each kind of crash loses, of all that was not synced. */
const CRASHES = {
  'a kill': {},
  'a power cut': { bytes: true, names: true },
  'a power cut that keeps names': { bytes: true },
};

/**
 * Runs a story once, and before each write, sync, rename and process start, notes what each kind of
 * crash would leave. A dead process does nothing more, so that is the same as stopping it there.
 * `omit` leaves calls out, to show that they matter.
 */
export async function crashesOf(story, omit = () => false) {
  const { world, run } = story;
  const holds = await promiseOf(story);
  const disk = new Disk(world.folder);
  const crashes = new Map();
  let points = 0;
  const stop = (moment) => {
    points++;
    for (const [crash, lost] of Object.entries(CRASHES)) {
      const image = disk.image(lost);
      const key = JSON.stringify(image);
      if (!crashes.has(key))
        crashes.set(key, { image, name: `${crash} ${moment.replaceAll(world.folder, '')}` });
    }
  };

  await ok(world, ...run, (writer) => {
    const stopping =
      (name) =>
      (path, ...rest) => {
        stop(`before ${name} ${path}`);
        if (name === 'append' && rest[0]) {
          const half = rest[0].length >> 1;
          writer.files.append(path, rest[0].slice(0, half));
          stop(`in the middle of an append to ${path}`);
          return writer.files.append(path, rest[0].slice(half));
        }
        return writer.files[name](path, ...rest);
      };
    const files = Object.fromEntries(
      Object.keys(writer.files).map((name) => [name, stopping(name)]),
    );
    files.sync = async (paths) => {
      for (const path of new Set(paths)) {
        stop(`before sync ${path}`);
        if (!omit(path)) disk.sync(path);
      }
    };
    const start = (command) => {
      stop(`before ${command.program} ${command.args[0]}`);
      return writer.run(command);
    };
    return { ...writer, files, run: start };
  });
  stop('after the run');
  disk.close();

  const check = async ({ image, name }, carryOn) => {
    restore(world.folder, image);
    await holds({ carryOn }).catch((error) => {
      error.message = `${name}, then ${carryOn ? 'again' : 'undo'}: ${error.message}`;
      throw error;
    });
  };
  return { points, crashes: [...crashes.values()], check };
}
