import { createHash } from 'node:crypto';
import { ensureFolder, filesBelow } from '@niwa/files';
import { type Lock, pinOf, UNTYPED } from '@niwa/kind';
import type { ModulePin } from '@niwa/lockfile';
import {
  type Declaration,
  type Kind,
  lastLines,
  type Machine,
  NiwaError,
  type Observation,
  type Problem,
  parentOf,
  problemOf,
  textField,
  type Upstream,
  type Writer,
} from '@niwa/model';
import { GitHub } from './github.ts';
import { mustRun, withScratch } from './scratch.ts';

export const MODULE = 'use';

const urlOf = (machine: Machine, key: string): string =>
  `${new GitHub(machine).site}/${key.replace('github:', '')}.git`;

/** Where a pinned module's files are, if they have been fetched. */
export function cachedModule(
  { files, paths }: Machine,
  pin: ModulePin | undefined,
): string | undefined {
  return pin && files.follow(`${paths.modules}/${pin.sha256}`) && `${paths.modules}/${pin.sha256}`;
}

/** Checks a revision out, and keeps its files under their hash unless that is not the one expected. */
export function fetchModule(
  machine: Machine,
  writer: Writer,
  key: string,
  revision: string,
  expected?: string,
): Promise<Omit<ModulePin, 'ref'>> {
  const { files, paths } = machine;
  return withScratch(machine, writer, `${paths.modules}/.incoming`, async (folder) => {
    const [clone, kept] = [`${folder}/clone`, `${folder}/kept`];
    const git = (...args: string[]): Promise<string> =>
      mustRun(writer, `fetch ${key} at ${revision}`, 'git', '-c', 'core.autocrlf=false', ...args);
    await git('clone', '--quiet', '--no-checkout', '--', urlOf(machine, key), clone);
    await git('-C', clone, 'checkout', '--quiet', revision, '--');
    const commit = (await git('-C', clone, 'rev-parse', '--short', 'HEAD')).trim();

    const names = filesBelow(files, clone).filter((name) => !name.split('/').includes('.git'));
    const hash = createHash('sha256');
    for (const name of names)
      hash
        .update(`${name}\0`)
        .update(files.read(`${clone}/${name}`))
        .update('\0');
    const sha256 = hash.digest('hex');
    if (expected !== undefined && sha256 !== expected) {
      throw new NiwaError('machine', {
        message: `${key} at ${revision} has the wrong hash: it is ${sha256}, and the lock says ${expected}`,
        remedy: `If you trust it, run \`niwa update ${key}\`.`,
      });
    }
    if (files.stat(`${paths.modules}/${sha256}`)) return { commit, sha256 };

    writer.files.makeDirectory(kept, 0o755);
    for (const name of names) {
      ensureFolder(files, writer.files, parentOf(`${kept}/${name}`), 0o755);
      writer.files.rename(`${clone}/${name}`, `${kept}/${name}`);
    }
    await writer.files.sync(
      names.flatMap((name) => [`${kept}/${name}`, parentOf(`${kept}/${name}`)]),
    );
    writer.files.rename(kept, `${paths.modules}/${sha256}`);
    return { commit, sha256 };
  });
}

async function askUpstream(machine: Machine, { key, spec }: Declaration): Promise<Upstream> {
  const args = ['ls-remote', '--', urlOf(machine, key)];
  const { failure, stdout, stderr } = await machine.query({
    program: 'git',
    args,
    seconds: 60,
    env: { GIT_TERMINAL_PROMPT: '0' },
  });
  if (failure) {
    const gone = /not found|does not appear to be a git repository/i.test(stderr);
    return {
      status: gone ? 'gone' : 'unreachable',
      detail: lastLines(stderr)?.split('\n')[0] ?? failure,
    };
  }
  const ref = textField(spec, 'ref') ?? '';
  const there =
    /^[0-9a-f]{7,}$/.test(ref) || stdout.split('\n').some((line) => line.endsWith(`/${ref}`));
  return there ? { status: 'there' } : { status: 'gone', detail: `it has no branch or tag ${ref}` };
}

/** A module makes nothing true by itself: it is in sync once it can be loaded. */
export function moduleProvider(machine: Machine, lock: Lock): Kind {
  const failures = new Map<string, Problem>();
  const observe = (key: string): Observation => {
    const pin = pinOf(lock().use, key);
    if (cachedModule(machine, pin)) return { status: 'present', actual: { spec: {} } };
    const problem = pin
      ? {
          message: 'it has not been fetched, so what it declares is not known',
          remedy: '`niwa apply` fetches it.',
        }
      : {
          message: 'it is not pinned in niwa.lock, so it is not loaded',
          remedy: `Run \`niwa update ${key}\`.`,
        };
    return { status: 'unknown', problem: failures.get(key) ?? problem };
  };

  return {
    name: MODULE,
    spec: UNTYPED,
    read: {
      observe: async (lookups) =>
        lookups.map(({ key, declared }) => (declared ? observe(key) : { status: 'absent' })),
      holds: (claim, state) =>
        [undefined, textField(claim.spec, 'ref')].includes(textField(state.spec, 'ref')),
    },
    write: {
      rehearses: true,
      apply: async () => undefined,
      async fetch({ key }, writer) {
        const pin = pinOf(lock().use, key);
        if (!pin || failures.has(key) || machine.sandbox) return false;
        // A failure, too, is worth planning again for: the plan then says why.
        await fetchModule(machine, writer, key, pin.commit, pin.sha256).catch((error) =>
          failures.set(key, problemOf(error)),
        );
        return true;
      },
    },
    show: {
      describe: ({ spec }) => textField(spec, 'ref') ?? 'fetched',
    },
    upstream: async (declarations) =>
      new Map(
        await Promise.all(
          declarations.map(async (each) => [each.key, await askUpstream(machine, each)] as const),
        ),
      ),
  };
}
