import { type Completion, lastLines, type Machine, type Upstream } from '@niwa/model';
import { shortName } from '../homebrew/names.ts';
import { askInfo } from './info.ts';
import { askOutdated } from './outdated.ts';
import type { PackageType } from './package.ts';

/** What brew's refusal says of a name, if it is about one. */
export function refusalOf({ stderr }: Completion): Upstream | undefined {
  const [, untapped] = /requires the tap (\S+)\.$/m.exec(stderr) ?? [];
  if (untapped) return { status: 'unreachable', detail: `${untapped} is not tapped yet` };
  const [, untrusted] = /from untrusted tap (\S+)\.$/m.exec(stderr) ?? [];
  if (untrusted) return { status: 'unreachable', detail: `${untrusted} is not trusted yet` };
  return /No available (formula|cask)|No Cask with this name/i.test(stderr)
    ? { status: 'gone', detail: 'Homebrew has no package of that name' }
    : undefined;
}

/** One question for them all, and one each only if a name spoils that. */
export async function askUpstream(
  machine: Machine,
  type: PackageType,
  keys: readonly string[],
): Promise<Map<string, Upstream>> {
  const [all, { versions: newer }] = await Promise.all([
    askInfo(machine, type, keys),
    askOutdated(machine, type),
  ]);
  const askEach = keys.length > 1 && refusalOf(all.completion) !== undefined;
  const answer = async (key: string): Promise<Upstream> => {
    const { completion, infos } = askEach ? await askInfo(machine, type, [key]) : all;
    if (completion.failure) {
      const detail = lastLines(completion.stderr)?.split('\n').at(-1) ?? completion.failure;
      return refusalOf(completion) ?? { status: 'unreachable', detail };
    }
    const asked = shortName(key);
    const info = infos.find(({ names, aliases }) => [...names, ...aliases].includes(asked));
    if (info?.disabled) return { status: 'gone', detail: 'Homebrew has disabled it' };
    return { status: 'there', newer: newer?.get(info?.names[0] ?? asked) };
  };
  const answers = new Map<string, Upstream>();
  for (const key of keys) answers.set(key, await answer(key));
  return answers;
}
