import { usageError } from '@niwa/sdk/internal/diagnostics';
import type { Terminal } from './terminal.ts';
import { type Line, spansOf, tone } from './text.ts';

export function cancelled(): Error {
  return usageError('cancelled; nothing was changed');
}

/** Only a yes is a yes. */
export async function agrees(
  terminal: Terminal,
  question: string,
  signal?: AbortSignal,
): Promise<boolean> {
  const answer = await terminal.ask([question, tone('quiet', ' [y/N]')], signal);
  return answer === 'y' || answer === 'yes';
}

/** Anything but a yes calls the run off. */
export async function confirm(terminal: Terminal, question: string): Promise<void> {
  if (!(await agrees(terminal, question))) throw cancelled();
}

/**
 * Asks until it gets a key or its word; a key with no word is taken but not shown. Enter alone
 * means `usual`, and the end of input, nothing.
 */
export async function choose<Key extends string>(
  terminal: Terminal,
  question: Line,
  choices: Readonly<Partial<Record<Key, string>>>,
  usual: NoInfer<Key>,
  signal?: AbortSignal,
): Promise<Key | undefined> {
  const entries = Object.entries<string | undefined>(choices);
  const legend = entries
    .filter(([, label]) => label)
    .map(([key, label]) => `[${key === usual ? key.toUpperCase() : key}] ${label}`);
  const isKey = (key: string | undefined): key is Key => !!key && Object.hasOwn(choices, key);
  for (;;) {
    const answer = await terminal.ask(
      [...spansOf(question), tone('quiet', ` ${legend.join(', ')}:`)],
      signal,
    );
    if (answer === undefined) return undefined;
    const key = answer === '' ? usual : entries.find((entry) => entry.includes(answer))?.[0];
    if (isKey(key)) return key;
  }
}
