// With `lockfile = true`, mise keeps a lock of its own beside its config, and `mise use` changes it.
import path from 'node:path';
import type { Machine, Tools } from '@niwa/model';
import { MiseConfig } from './config.ts';
import { listedName } from './installs.ts';

/** `config.local.toml` has `mise.local.lock`, and the files in `conf.d` share the folder's above. */
export function lockBeside(machine: Machine, configFile: string): MiseConfig {
  const { dir, name } = path.parse(configFile);
  if (path.basename(dir) === 'conf.d')
    return new MiseConfig(machine, `${path.dirname(dir)}/mise.lock`);
  const variant = /^\.?(?:config|mise)(\..+)$/.exec(name)?.[1] ?? '';
  return new MiseConfig(machine, `${dir}/mise${variant}.lock`);
}

/** A lock's text as the tables of one tool, and all the rest. */
function split(text: string, tool: string): { own: string[]; rest: string[] } {
  const isOwn = (table: string): boolean => {
    const [, quoted, bare] = /^\[+tools\.(?:"([^"]+)"|([\w-]+))/.exec(table) ?? [];
    return listedName(quoted ?? bare ?? '') === listedName(tool);
  };
  const tables = text.split(/^(?=\[)/m).map((table) => table.trim());
  return { own: tables.filter(isOwn), rest: tables.filter((table) => table && !isOwn(table)) };
}

/** Gives a tool the tables that it has in an archived copy, and keeps those of the other tools. */
export async function restoreLock(
  lock: MiseConfig,
  { identity, key }: { identity: string; key: string },
  copy: string | null,
  tools: Tools,
): Promise<void> {
  const earlier = await lock.archivedText(identity, copy, tools);
  const [now, before] = [split(lock.text, key), split(earlier ?? '', key)];
  if (now.own.join() === before.own.join()) return;
  // What stands above the first table is mise's own heading.
  const tablesOf = (parts: string[]): string => parts.filter((part) => part.startsWith('[')).join();
  const isOnlyChange = tablesOf(now.rest) === tablesOf(before.rest);
  const text = isOnlyChange ? earlier : `${[...now.rest, ...before.own].join('\n\n')}\n`;
  await lock.replace(identity, text, tools);
}
