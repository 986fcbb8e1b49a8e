// A path reaches a script as an argument, and never as a part of it.
import {
  type Attempt,
  type Command,
  type Completion,
  lastLines,
  type Machine,
  NiwaError,
  type Problem,
  type Writer,
} from '@niwa/model';

/** Long enough to answer the dialog. */
const SECONDS = 120;
const NOT_AUTHORISED = '(-1743)';

const LIST = [
  'tell application "System Events" to set found to path of every login item',
  // A name may hold the comma that would otherwise part them.
  "set AppleScript's text item delimiters to linefeed",
  'return found as text',
];
const CHANGES = {
  add: 'make login item at end with properties {path:wanted, hidden:false}',
  remove: 'delete (every login item whose path is wanted)',
};

function osascript(lines: readonly string[], ...words: string[]): Command {
  const script = ['on run argv', ...lines, 'end run'].flatMap((line) => ['-e', line]);
  const args = ['-l', 'AppleScript', ...script, ...words];
  return { program: 'osascript', args, seconds: SECONDS };
}

function problemIn({ failure, stderr }: Completion): Problem | undefined {
  if (!stderr.includes(NOT_AUTHORISED))
    return failure ? { message: failure, output: lastLines(stderr) } : undefined;
  return {
    message: 'your terminal may not control System Events',
    remedy: 'Allow it in System Settings, under Privacy & Security and then Automation.',
  };
}

/** Their paths, as System Events spells them. One whose app is gone has none. */
export async function loginItems({ query }: Machine): Promise<string[]> {
  const completion = await query(osascript(LIST));
  const problem = problemIn(completion);
  if (problem) throw new NiwaError('machine', problem);
  return completion.stdout.split('\n').filter((line) => line.startsWith('/'));
}

export async function change(
  writer: Writer,
  how: keyof typeof CHANGES,
  path: string,
): Promise<Attempt> {
  const lines = [
    'set wanted to item 1 of argv',
    `tell application "System Events" to ${CHANGES[how]}`,
  ];
  const problem = problemIn(await writer.run(osascript(lines, path)));
  return problem ? { status: 'failed', problem, alone: true } : { status: 'tried' };
}
