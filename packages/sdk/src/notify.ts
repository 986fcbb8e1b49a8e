import type { Machine } from '@niwa/model';

/** The text goes in as arguments, and never becomes part of the script. Returns why it failed. */
export async function notify(machine: Machine, text: string): Promise<string | undefined> {
  const script = [
    'on run argv',
    'display notification (item 1 of argv) with title (item 2 of argv)',
    'end run',
  ];
  const body = text.replaceAll('\0', '');
  // notify-send reads backslashes as escapes, and the desktop reads markup.
  const plain = body.replaceAll('\\', '\\\\').replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const command =
    machine.platform !== 'linux'
      ? {
          program: 'osascript',
          args: [...script.flatMap((line) => ['-e', line]), '--', body, 'niwa'],
        }
      : { program: 'notify-send', args: ['--', 'niwa', plain] };
  return (await machine.query({ ...command, seconds: 30 })).failure;
}

/**
 * osascript succeeds whether or not anything is shown, so only the person can tell. This posts a
 * notification, and returns a sentence on what to allow if it does not appear.
 */
export async function tryNotifying(machine: Machine): Promise<string> {
  const failure = await notify(machine, 'This is how niwa tells you of drift.');
  if (failure)
    return `A test notification could not be posted (${failure}), so the watcher cannot tell you of drift.`;
  return ['Posted a test notification.', notificationHelp(machine)].filter(Boolean).join(' ');
}

/** osascript posts as Script Editor, which macOS lists under Notifications only once it has posted itself. */
export function notificationHelp({ platform }: Machine): string | undefined {
  if (platform === 'linux') return undefined;
  return 'If you did not see it, open Script Editor, run `display notification "niwa"` there, and allow its notifications.';
}
