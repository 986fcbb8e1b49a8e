import { ensureFolder } from '@niwa/files';
import type { Writer } from '@niwa/model';
import { type Proposal, plan, survey, transact } from '@niwa/reconcile/engine';
import { holdsCredential, openRepo, starterFiles } from '@niwa/write-back';
import type { App } from '../app.ts';
import { count } from '../words.ts';
import { prove } from './proof.ts';
import { startRepository } from './repository.ts';

export const typesFolder = ({ machine }: App): string => `${machine.paths.data}/niwa/types`;

/** Writes a config that says what the machine has, and acknowledges it, so that changes show. */
export async function scan(app: App, writer: Writer): Promise<string[]> {
  const { files, paths, facts, abbreviate } = app.machine;
  const name = await facts.name();
  const { proposals, problems } = await survey(app, () => {}, { all: true });
  const found = proposals.filter(({ module }) => module !== undefined);
  const secret = found.filter(({ rewrite }) => rewrite && holdsCredential(app, rewrite));
  const safe = found.filter((each) => !secret.includes(each));

  const repo = await openRepo(app);
  const starter = (some: readonly Proposal[]): Map<string, string> =>
    starterFiles(some, name, abbreviate(typesFolder(app)));
  const kept = [...starter([]).keys()].filter((file) => files.stat(`${paths.config}/${file}`));
  const newFiles = (some: readonly Proposal[]): Map<string, string> =>
    new Map([...starter(some)].filter(([file]) => !kept.includes(file)));
  const placed = safe.filter(({ module }) => !kept.includes(`modules/${module}.luau`));
  const { sound, leftOut } = await prove(app, placed, newFiles);
  for (const [file, text] of newFiles(sound)) await repo.put(`${paths.config}/${file}`, text);
  for (const folder of ['files', 'secrets'])
    ensureFolder(files, writer.files, `${paths.config}/${folder}`, 0o755);
  const gitNotes = await startRepository(app.machine, writer);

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
    ...leftOut.map(({ identity, reason }) => `${identity} was left out: ${reason}.`),
    ...problems.map(({ message }) => `Some of the machine could not be read: ${message}`),
    ...gitNotes,
    ...notes,
  ];
}
