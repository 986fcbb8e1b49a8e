import { lastLines, NiwaError, type Writer } from '@niwa/model';

/** Where tools are started. In a project's folder, its settings would count, and mise refuses an untrusted one. */
export const NEUTRAL_FOLDER = '/';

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
