// git reads the text, before an edit and after it.
import { type Dict, gitCommand, groupBy, type Machine, NiwaError } from '@niwa/model';
import { lineLayout, lineMembersIn } from '../shared/line-layout.ts';
import type { Member } from '../shared/lineup.ts';
import { Malformed } from '../shared/sharing.ts';
import type { Parser, Sheet } from './format.ts';
import { gitSplices } from './git-edit.ts';
import { runStartsIn } from './git-entries.ts';
import { asGitValue } from './git-names.ts';
import { variablesIn } from './git-sections.ts';

const SECONDS = 30;

async function listedBy({ query }: Machine, text: string): Promise<Dict> {
  if (text.trim() === '') return {};
  // git follows the includes of a config that it reads from its standard input.
  const args = ['config', '--file', '-', '--no-includes', '--null', '--list'];
  const { failure, stdout, stderr } = await query(
    gitCommand(args, {
      input: text,
      // Any other config that is broken would stop git before it read this one.
      env: { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' },
      folder: '/',
      seconds: SECONDS,
    }),
  );
  const line = /bad config line (\d+)/.exec(stderr)?.[1];
  if (line) throw new Malformed('git cannot read it', Number(line) - 1);
  if (failure) throw new NiwaError('machine', { message: `it could not be read: ${failure}` });

  const entries = stdout
    .split('\0')
    .slice(0, -1)
    .map((entry) => entry.split('\n'));
  return Object.fromEntries(
    Array.from(
      groupBy(entries, ([name]) => name),
      ([name, all]) => [
        name,
        asGitValue(all.map(([, ...lines]) => (lines.length > 0 ? lines.join('\n') : true))),
      ],
    ),
  );
}

export function gitParser(machine: Machine): Parser {
  return {
    literal: (text) => asGitValue(JSON.parse(text)),
    async parse(text): Promise<Sheet> {
      const value = await listedBy(machine, text);
      const members = (): Member[] => lineMembersIn(text, 'utf8');
      return {
        value,
        // A name that is there twice has a list for its value.
        duplicates: [],
        spellings: new Map(variablesIn(text).map(({ name, spelling }) => [name, spelling])),
        lines: { layout: lineLayout(text, 'utf8'), members, runs: () => runStartsIn(members()) },
        splices: (wanted, ...how) => gitSplices(text, [value, wanted], ...how),
      };
    },
  };
}
