// What the state folder kept before a value became a secret still has that value in clear. So whenever
// the gate has learnt another secret, the next run that writes goes through it all once.
import { readText, replaceFile } from '@niwa/files';
import type { CredentialScan, FileWriter, Host } from '@niwa/model';

const markOf = ({ paths }: Host): string => `${paths.state}/swept`;

/** The gate's revision at the last sweep. Nothing, if there has been none or a run has since been cut short. */
export function sweptAt(machine: Host): string | undefined {
  return readText(machine.files, markOf(machine));
}

/** Losing the mark only costs another sweep, so it is not synced. */
export function markSwept(machine: Host, files: FileWriter, revision: string | undefined): void {
  files.remove(markOf(machine));
  if (revision !== undefined) files.create(markOf(machine), revision, 0o600);
}

/** The texts that niwa can do without: a merge's base that holds a secret goes, and the log is masked. */
export async function sweepLooseTexts(
  { files, paths }: Host,
  writer: FileWriter,
  scan: CredentialScan,
): Promise<void> {
  for (const { name } of files.list(`${paths.state}/bases`)) {
    const copyOf = `${paths.state}/bases/${name}`;
    if (scan.holds({ copyOf })) writer.remove(copyOf);
  }
  const log = `${paths.state}/run.log`;
  if (files.stat(log) && scan.holds({ copyOf: log }))
    await replaceFile(writer, log, scan.outputMasker()(readText(files, log) ?? ''), 0o600);
}
