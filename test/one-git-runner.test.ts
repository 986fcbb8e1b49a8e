import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKOUT } from './support/world.ts';

/** The name of the program beside its arguments, or handed to a function that runs programs. */
const STARTS_GIT = /\bprogram: 'git',\s+(args|seconds)|\b(ask|run|spawn|exec)\w*\(\[?'git'/;

test('only gitCommand says how git is started', () => {
  const packages = fs.readdirSync(`${CHECKOUT}/packages`).filter((name) => !name.startsWith('.'));
  const starters = ['apps/cli', ...packages.map((name) => `packages/${name}`)]
    .flatMap((folder) =>
      fs
        .readdirSync(`${CHECKOUT}/${folder}/src`, { recursive: true })
        .map((file) => `${folder}/src/${file}`),
    )
    .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|contract\.ts$|stand-in/.test(file))
    .filter((file) => STARTS_GIT.test(fs.readFileSync(`${CHECKOUT}/${file}`, 'utf8')));
  expect(starters).toEqual(['packages/model/src/git-command.ts']);
});
