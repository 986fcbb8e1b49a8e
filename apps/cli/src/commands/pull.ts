import { coveredBy, namedBy } from '@niwa/identity';
import { NiwaError } from '@niwa/model';
import { type Proposal, survey } from '@niwa/reconcile/engine';
import { type App, createApp } from '../app.ts';
import { EXIT, type ExitCode, type GlobalFlags } from '../flags.ts';
import { accept, acceptIfSure, decline, remove } from '../pulling/answers.ts';
import { acceptCopies, isPlainCopy } from '../pulling/copies.ts';
import { type Answering, inOrder, sit } from '../pulling/sitting.ts';
import { walk } from '../pulling/walk.ts';
import type { Terminal } from '../ui/terminal.ts';
import { count } from '../ui/text.ts';
import { diagnosticLines } from '../views/diagnostic.ts';
import { proposalJson, proposalLines } from '../views/pull.ts';

export interface PullFlags extends GlobalFlags {
  readonly targets?: readonly string[];
  readonly all?: boolean;
  readonly remove?: readonly string[];
  readonly never?: readonly string[];
}

/** Only an exact name will do, or a folder of orphans, because the answer is given without a look at the question. */
function named(
  { kinds }: App,
  targets: readonly string[] = [],
  among: readonly Proposal[],
  [what, remedy]: [string, string],
): Proposal[] {
  return targets.flatMap((target) => {
    const names = namedBy(target, kinds);
    const found = among.filter(({ identity }) => names(identity));
    if (found.length === 1) return found;
    const covers = coveredBy(target, kinds);
    const inFolder = among.filter(({ identity, pull }) => pull === 'offer' && covers(identity));
    if (found.length === 0 && inFolder.length > 0 && /^(\w+:)?[~/]/.test(target)) return inFolder;
    throw new NiwaError('usage', {
      message: `"${target}" names ${found.length === 0 ? `no ${what}` : `more than one ${what}`}; nothing was changed`,
      output: found.map(({ identity }) => identity).join('\n') || undefined,
      remedy,
    });
  });
}

export async function run(flags: PullFlags, terminal: Terminal): Promise<ExitCode> {
  const app = createApp(flags, terminal);
  const { proposals: every, problems } = await survey(app, app.script.config);
  terminal.warn(diagnosticLines([...app.script.warnings(), ...problems], 'warning', app.machine));
  const open = every.filter(({ declined }) => !declined);

  if (open.length < every.length && !flags.json) {
    terminal.print([
      `${count(every.length - open.length, 'proposal')} answered "never" can still be taken by name.`,
    ]);
  }

  const list = 'Run `niwa pull --json` to see what is on offer.';
  const orphans = every.filter(({ pull }) => pull === 'offer');
  const edits = every.filter(({ pull }) => pull !== 'offer');
  const removing = named(app, flags.remove, orphans, ['orphan', list]);
  const refusing = named(app, flags.never, every, ['proposal', list]);
  const taking = named(app, flags.targets, edits, [
    'change to pull',
    `${list} An orphan needs --remove.`,
  ]);
  const chosen = [...new Set([...taking, ...removing, ...refusing])];
  const twice = refusing.find(
    (proposal) => taking.includes(proposal) || removing.includes(proposal),
  );
  if (twice)
    throw new NiwaError('usage', { message: `${twice.identity} is given both a yes and --never` });

  if (flags.all || chosen.length > 0) {
    const proposals = every.filter(
      (each) => chosen.includes(each) || (flags.all && !each.declined),
    );
    const copies = new Set(
      proposals.filter((each) => isPlainCopy(each) && !refusing.includes(each)),
    );
    const others = proposals.filter((each) => !copies.has(each) && !removing.includes(each));
    const answering = inOrder(others, (transaction, proposal) => {
      if (refusing.includes(proposal)) return decline(transaction, proposal);
      return taking.includes(proposal)
        ? accept(app, transaction, proposal)
        : acceptIfSure(app, transaction, proposal);
    });
    const all: Answering = async (transaction, signal) => [
      ...(await acceptCopies(app, transaction, [...copies], signal)),
      ...(await answering(transaction, signal)),
      ...(await remove(
        transaction,
        signal.aborted ? [] : proposals.filter((each) => removing.includes(each)),
      )),
    ];
    return sit(app, flags, all, chosen);
  }
  if (flags.json) {
    terminal.json({ proposals: open.map((proposal) => proposalJson(app, proposal)) });
    return EXIT.ok;
  }
  if (terminal.interactive || open.length === 0) {
    return sit(app, flags, (transaction, signal) => walk(app, transaction, open, signal));
  }
  terminal.print(proposalLines(app, open));
  throw new NiwaError('usage', {
    message: 'pull has proposals, and no terminal to ask on; nothing was changed',
    remedy:
      'Run `niwa pull --all`, or answer by name: `niwa pull <identity>`, --remove or --never.',
  });
}
