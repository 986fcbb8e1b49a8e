import fs from 'node:fs';
import os from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fileWriter } from './file-writer.ts';

function scratch() {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/niwa-writer-`);
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(`${folder}/mine`, 'mine');
  return folder;
}

test('create writes over no file, and through no link', () => {
  const folder = scratch();
  fs.symlinkSync(`${folder}/mine`, `${folder}/link`);
  for (const name of ['mine', 'link'])
    expect(() => fileWriter.create(`${folder}/${name}`, 'new', 0o644)).toThrow('EEXIST');
  expect(fs.readFileSync(`${folder}/mine`, 'utf8')).toBe('mine');
});

test('sync has flushed each file and folder, once, by the time that it returns', async () => {
  const folder = scratch();
  const handle = await fs.promises.open(folder);
  const prototype = Object.getPrototypeOf(handle);
  await handle.close();
  const flushed = [];
  const { sync } = prototype;
  const spy = vi.spyOn(prototype, 'sync').mockImplementation(async function () {
    await sync.call(this);
    flushed.push(fs.fstatSync(this.fd).ino);
  });
  onTestFinished(() => spy.mockRestore());

  await fileWriter.sync([folder, `${folder}/mine`, folder]);
  expect(flushed.sort()).toEqual(
    [folder, `${folder}/mine`].map((path) => fs.statSync(path).ino).sort(),
  );
});
