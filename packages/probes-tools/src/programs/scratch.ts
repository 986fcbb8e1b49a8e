import { ensureFolder, removeTree } from '@niwa/files';
import { lastLines, type Machine, NiwaError, type Writer } from '@niwa/model';

/** Lends an empty folder, and clears it afterwards along with anything that a crash left there. */
export async function withScratch<T>(
  machine: Machine,
  { files }: Writer,
  folder: string,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  removeTree(machine.files, files, folder);
  ensureFolder(machine.files, files, folder, 0o700);
  try {
    return await use(folder);
  } finally {
    removeTree(machine.files, files, folder);
  }
}

const TOOL_SECONDS = 10 * 60;

/** Runs a program that must succeed, for what it prints. */
export async function mustRun(
  writer: Writer,
  task: string,
  program: string,
  ...args: string[]
): Promise<string> {
  const { failure, stdout, stderr } = await writer.run({ program, args, seconds: TOOL_SECONDS });
  if (!failure) return stdout;
  throw new NiwaError('machine', {
    message: `could not ${task}: ${failure}`,
    output: lastLines(stderr),
  });
}
