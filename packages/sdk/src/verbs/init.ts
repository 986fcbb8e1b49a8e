import { ensureFolder, replaceFile } from '@niwa/files';
import { lastLines, NiwaError, type Writer } from '@niwa/model';
import { plan, survey, transact } from '@niwa/reconcile/engine';
import { holdsCredential, openRepo, starterFiles } from '@niwa/write-back';
import { gitRemedy } from '@niwa/write-back/git';
import type { App } from '../app.ts';
import { tryNotifying, Watcher } from '../watcher.ts';
import { count } from '../words.ts';

const CLONE_SECONDS = 10 * 60;

export interface InitRequest {
  /** A git repository to clone the config from. */
  readonly url?: string;
  /** The paths of the running Node and of niwa's script, for the watcher to run. */
  readonly execPath: string;
  readonly script: string;
}

export interface InitReport {
  readonly config: string;
  readonly notes: readonly string[];
  readonly ok: true;
  /** There was no config, so one was made from the machine. */
  readonly scanned: boolean;
}

const typesFolder = ({ machine }: App): string => `${machine.paths.data}/niwa/types`;

/** Node's own path has a version in it that an upgrade takes away, so a link to it is better. */
function ownCommand({ machine }: App, { execPath, script }: InitRequest): string[] {
  const onPath = machine.findProgram('node');
  const isOurs = onPath && machine.files.realPath(onPath) === execPath;
  return [isOurs ? onPath : execPath, script];
}

async function clone({ machine }: App, writer: Writer, url: string): Promise<string[]> {
  const { config } = machine.paths;
  if (machine.files.list(config).length > 0) {
    throw new NiwaError('usage', {
      message: `${config} is not empty, so nothing was cloned into it`,
      remedy:
        'Run `niwa init` without the address to use what is there, or move that folder aside.',
    });
  }
  const args = ['clone', '--quiet', '--', url, config];
  const { failure, stderr } = await writer.run({
    program: 'git',
    args,
    seconds: CLONE_SECONDS,
    mayPrompt: true,
  });
  if (failure)
    throw new NiwaError('machine', {
      message: `could not clone it: ${failure}`,
      output: lastLines(stderr),
      remedy: gitRemedy(machine),
    });
  const cloned = `Cloned it into ${machine.abbreviate(config)}.`;
  if (!machine.files.stat(`${config}/.gitmodules`)) return [cloned];
  // Apart from the clone, so that one submodule that is out of reach does not cost the whole config.
  const update = ['submodule', 'update', '--init', '--recursive'];
  const submodules = await writer.run({
    program: 'git',
    args: ['-C', config, ...update, '--quiet'],
    seconds: CLONE_SECONDS,
    mayPrompt: true,
  });
  return submodules.failure
    ? [
        cloned,
        `Some submodules are still empty: ${submodules.failure}. Run \`git ${update.join(' ')}\` there.`,
      ]
    : [cloned];
}

/** Writes a config that says what the machine has, and acknowledges it, so that changes show. */
async function scan(app: App, writer: Writer): Promise<string[]> {
  const { files, paths, facts, abbreviate } = app.machine;
  const { proposals, problems } = await survey(app, () => {}, { all: true });
  const found = proposals.filter(({ module }) => module !== undefined);
  const secret = found.filter(({ rewrite }) => rewrite && holdsCredential(rewrite));
  const safe = found.filter((each) => !secret.includes(each));

  const repo = await openRepo(app);
  const kept: string[] = [];
  for (const [file, text] of starterFiles(safe, await facts.name(), abbreviate(typesFolder(app)))) {
    if (files.stat(`${paths.config}/${file}`)) kept.push(file);
    else await repo.put(`${paths.config}/${file}`, text);
  }
  for (const name of ['files', 'secrets'])
    ensureFolder(files, writer.files, `${paths.config}/${name}`, 0o755);
  const git = {
    program: 'git',
    args: ['-C', paths.config, 'init', '-q', '-b', 'main'],
    seconds: 30,
  };
  const { failure } = files.stat(`${paths.config}/.git`)
    ? { failure: undefined }
    : await writer.run(git);

  const { items } = await plan(app, app.script.config, { fresh: true });
  const { notes } = await transact(app, writer, {}, async (transaction) => {
    for (const { identity, declared, apply } of items) {
      if (apply === 'acknowledge') transaction.acknowledge(identity, declared);
    }
  });
  return [
    `Made a config in ${abbreviate(paths.config)}, with ${count(items.length, 'resource')} from this machine.`,
    ...kept.map((file) => `${file} was there already, and is as it was.`),
    ...secret.map(({ identity }) => `${identity} was left out: it looks like a credential.`),
    ...problems.map(({ message }) => `Some of the machine could not be read: ${message}`),
    ...(failure
      ? [`It is not a git repository yet: ${failure}. ${gitRemedy(app.machine) ?? ''}`.trim()]
      : []),
    ...notes,
  ];
}

export async function init(app: App, request: InitRequest): Promise<InitReport> {
  const { machine, script } = app;
  const writer = app.writer();
  const done = request.url === undefined ? [] : await clone(app, writer, request.url);
  const scanned = !script.exists();
  if (scanned) {
    done.push(...(await scan(app, writer)));
  } else {
    done.push(`The config in ${machine.abbreviate(machine.paths.config)} is as it was.`);
  }
  ensureFolder(machine.files, writer.files, typesFolder(app), 0o755);
  await replaceFile(writer.files, `${typesFolder(app)}/init.luau`, script.types(), 0o644);
  done.push(`Wrote the types for your editor to ${machine.abbreviate(typesFolder(app))}.`);
  const watcher = new Watcher(machine);
  if (!watcher.impossible) {
    const problem = await watcher.install(writer, ownCommand(app, request));
    done.push(
      problem
        ? `The watcher is ${problem.message}. ${problem.remedy}`
        : 'The watcher is running. It tells you of changes, and applies nothing.',
    );
    if (!problem) done.push(await tryNotifying(machine));
  }

  return { config: machine.paths.config, notes: done, ok: true, scanned };
}
