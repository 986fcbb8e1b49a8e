import { build } from 'esbuild';
import { test } from 'vitest';
import { tryGitSettings, tryReviewLock, tryWithGitKind } from '../support/examples.ts';
import { CHECKOUT } from '../support/world.ts';

/** The example as JavaScript, importing the library as it is built. */
async function compiled(library, name) {
  const folder = `${CHECKOUT}/packages/${library}`;
  const outfile = `${CHECKOUT}/test/dist/${name}.mjs`;
  const built = `${folder}/dist/index.js`;
  await build({
    entryPoints: [`${folder}/examples/${name}.ts`],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    alias: { [`@niwa/${library}`]: built },
    external: [built],
  });
  return [outfile];
}

test('a tool with a provider of its own plans, applies, sees drift and undoes', async () =>
  tryGitSettings(await compiled('reconcile', 'git-settings')));

test('a CI script reports what changed in the lock, and fails on a bad pin', async () =>
  tryReviewLock(await compiled('lockfile', 'review-lock')));

test('a program runs a real config with a kind of its own, and pulls into it', async () =>
  tryWithGitKind(await compiled('sdk', 'with-git-kind')));
