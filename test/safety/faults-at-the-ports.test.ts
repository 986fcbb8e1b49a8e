import { expect, test } from 'vitest';
import { imageOf, restore } from './disk.ts';
import { bundle, niwa } from './in-process.ts';
import { promiseOf, STORIES } from './stories.ts';

const noSpace = (path) =>
  Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', syscall: 'write', path });

/** The disk takes `room` more writes, then half of one, and then no more. */
function fillingUp(disk) {
  return (writer) => {
    const taking =
      (name, half = () => {}) =>
      (path, ...rest) => {
        if (disk.room-- > 0) return writer.files[name](path, ...rest);
        half(path, ...rest);
        throw noSpace(path);
      };
    const files = {
      ...writer.files,
      create: taking('create', (path, _, mode) => writer.files.create(path, 'm', mode)),
      append: taking('append', (path, text) =>
        writer.files.append(path, text.slice(0, text.length >> 1)),
      ),
      link: taking('link'),
      makeDirectory: taking('makeDirectory'),
    };
    return { ...writer, files };
  };
}

test.each(Object.keys(STORIES))(
  '%s loses nothing when the disk fills at any write',
  async (name) => {
    const story = await STORIES[name]();
    const { world, run } = story;
    const holds = await promiseOf(story);
    const start = imageOf(world.folder);
    for (let room = 0; ; room++) {
      restore(world.folder, start);
      const disk = { room };
      const { code, output } = await niwa(world, ...run, fillingUp(disk));
      if (disk.room >= 0) return expect([code, room > 2]).toEqual([0, true]);
      expect(output, `with room for ${room}`).toContain('the disk is full');
      const full = imageOf(world.folder);
      for (const carryOn of [true, false]) {
        restore(world.folder, full);
        await holds({ carryOn }).catch((error) => {
          error.message = `with room for ${room}, then ${carryOn ? 'again' : 'undo'}: ${error.message}`;
          throw error;
        });
      }
    }
  },
);

test.each(['create', 'sync'])(
  'a file that is saved as its replacement is being written (%s) is kept',
  async (moment) => {
    const { world, run } = await STORIES['small apply']();
    const { code, output } = await niwa(world, ...run, (writer) => ({
      ...writer,
      files: {
        ...writer.files,
        [moment](path, ...rest) {
          if (String(path).includes('/.niwa-new-')) world.write('~/.zshrc', 'my latest');
          return writer.files[moment](path, ...rest);
        },
      },
    }));
    expect([code, world.read('~/.zshrc')]).toEqual([1, 'my latest']);
    expect(output).toContain('changed while niwa was at work');
    expect(Object.keys(world.snapshot())).toEqual(['', '.zshrc']);
  },
);

test('an installer that hangs is ended at its deadline, and nothing is acknowledged', async () => {
  const { world, run } = await STORIES.apply();
  world.program('brew', 'sleep 600');
  const { code, output } = await niwa(world, ...run, (writer) => ({
    ...writer,
    run: (command) => bundle.createRealWriter({ env: world.env }).run({ ...command, seconds: 0.2 }),
  }));
  expect(code).toBe(1);
  expect(output).toMatch(/not reached.*tilesize.*brew did not finish/s);
  expect(world.journal().acknowledged).not.toHaveProperty(['brew.formula:fd']);
});
