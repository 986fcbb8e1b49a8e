import { sha256 } from '@niwa/files';
import { isDict, isList, sameValue, type Value } from '@niwa/model';
import type { Job } from './call.ts';
import type { Definition, Manager } from './manager.ts';

/** Keys may come in any order and mean the same. */
function inOrder(value: Value): Value {
  if (isList(value)) return value.map(inOrder);
  if (!isDict(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, item]) => [key, inOrder(item)]));
}

export function textOf(manager: Manager, definition: Definition = []): Buffer {
  return Buffer.from(definition.flatMap((file) => (file ? manager.format(file) : [])).join('\n'));
}

function wordsFor({
  program,
  interval,
  calendar = {},
  keepalive,
  at_login,
  directory,
  logs,
}: Job): string[] {
  const time = Object.entries(calendar).map(([unit, value]) => `${unit} ${value}`);
  return [
    program?.join(' ') || 'an agent',
    interval && `every ${interval}`,
    time.length > 0 && `at ${time.sort().join(' ')}`,
    keepalive && 'kept alive',
    at_login && 'at login',
    directory && `in ${directory}`,
    logs && `logs in ${logs}`,
  ].flatMap((words) => words || []);
}

/**
 * Jobs that differ read differently. A digest stands for variables, which may be secret, and for
 * what no line can say. `path` is the PATH that goes without saying.
 */
export function describeJob(
  manager: Manager,
  label: string,
  definition: Definition,
  path: string | undefined,
): string {
  const shown = { ...manager.jobOf(definition), env: undefined };
  const words = wordsFor(shown).join(', ');
  if (sameValue(manager.definition(label, { spec: shown, context: path }), definition))
    return words;
  return `${words}, and more (sha256 ${sha256(textOf(manager, definition.map(inOrder))).slice(0, 12)})`;
}
