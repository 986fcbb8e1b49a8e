import { expect, test } from 'vitest';
import { ensureFolder } from './folders.ts';

test('a folder that another run makes at the same moment will do, and a file will not', () => {
  const ensure = (type) => {
    const reader = { stat: (path) => (path === '/' ? {} : undefined), follow: () => ({ type }) };
    const makeDirectory = () => {
      throw Object.assign(new Error('it exists'), { code: 'EEXIST', syscall: 'mkdir' });
    };
    return ensureFolder(reader, { makeDirectory }, '/a/b', 0o700);
  };
  expect(ensure('directory')).toEqual(['/', '/a']);
  expect(() => ensure('file')).toThrow('it exists');
});
