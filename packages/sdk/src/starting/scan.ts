import { ensureFolder } from '@niwa/files';
import { gitCommand, type Writer } from '@niwa/model';
import { plan, survey, transact } from '@niwa/reconcile/engine';
import { holdsCredential, openRepo, starterFiles } from '@niwa/write-back';
import { gitRemedy } from '@niwa/write-back/git';
import type { App } from '../app.ts';
import { count } from '../words.ts';

export const typesFolder = ({ machine }: App): string => `${machine.paths.data}/niwa/types`;

/** Writes a config that says what the machine has, and acknowledges it, so that changes show. */
export async function scan(app: App, writer: Writer, hasGit: boolean): Promise<string[]> {
  const { files, paths, facts, abbreviate } = app.machine;
  const { proposals, problems } = await survey(app, () => {}, { all: true });
  const found = proposals.filter(({ module }) => module !== undefined);
  const secret = found.filter(({ rewrite }) => rewrite && holdsCredential(app, rewrite));
  const safe = found.filter((each) => !secret.includes(each));

  const repo = await openRepo(app);
  const kept: string[] = [];
  for (const [file, text] of starterFiles(safe, await facts.name(), abbreviate(typesFolder(app)))) {
    if (files.stat(`${paths.config}/${file}`)) kept.push(file);
    else await repo.put(`${paths.config}/${file}`, text);
  }
  for (const name of ['files', 'secrets'])
    ensureFolder(files, writer.files, `${paths.config}/${name}`, 0o755);
  const git = gitCommand(['init', '-q', '-b', 'main'], { at: paths.config, seconds: 30 });
  const { failure } = files.stat(`${paths.config}/.git`)
    ? { failure: undefined }
    : hasGit
      ? await writer.run(git)
      : { failure: 'git needs the Command Line Tools' };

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
