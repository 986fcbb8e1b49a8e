import { auditArchive, type Journal, SEALED_KIND, WRITTEN_OFF } from '@niwa/journal';
import {
  formatLocation,
  NiwaError,
  type Problem,
  parentOf,
  problemOf,
  type Resource,
} from '@niwa/model';
import { everything, plan, readJournal } from '@niwa/reconcile/engine';
import { auditAgeFiles, missingSecret } from '@niwa/secrets';
import { ConfigRepo, gitRemedy } from '@niwa/write-back/git';
import { secretsInHistory } from '@niwa/write-back/secret-history';
import type { App } from '../app.ts';
import { gapsInUse } from '../checking/gaps.ts';
import { pinnable, unpinned } from '../checking/unpinned.ts';
import { masked } from '../masking.ts';
import { Watcher } from '../watcher.ts';
import { count, shellWord } from '../words.ts';

export interface Finding {
  readonly name: string;
  /** `skipped` when there is nothing to check, or an earlier failure stands in the way. */
  readonly status: 'sound' | 'failed' | 'skipped';
  readonly detail?: string;
  readonly problems: readonly Problem[];
  /** What is not broken yet, and so fails nothing. */
  readonly warnings: readonly Problem[];
}

type Verdict = Partial<Pick<Finding, 'detail' | 'problems' | 'warnings'>> & {
  readonly skipped?: boolean;
};

async function examine(name: string, look: () => Promise<Verdict>): Promise<Finding> {
  const {
    detail,
    problems = [],
    warnings = [],
    skipped,
  } = await look().catch((error): Verdict => {
    const diagnostics = error instanceof NiwaError ? error.diagnostics : [problemOf(error)];
    return {
      problems: diagnostics.map(({ location, message, remedy, echo }) => ({
        message: location ? `${formatLocation(location)}: ${message}` : message,
        remedy,
        echo,
      })),
    };
  });
  return {
    name,
    status: (problems.length > 0 && 'failed') || (skipped ? 'skipped' : 'sound'),
    detail,
    problems: problems.map((each) => masked(each)),
    warnings: warnings.map((each) => masked(each)),
  };
}

function records({ acknowledged }: Journal): Verdict {
  const unopened = [...acknowledged.keys()].filter((each) => each.startsWith(`${SEALED_KIND}:`));
  const warning = {
    message: `no key on this machine opens ${count(unopened.length, 'sealed record')}`,
    remedy: 'Run `niwa seal-key restore`.',
  };
  return {
    detail: `${acknowledged.size} acknowledged`,
    warnings: unopened.length > 0 ? [warning] : [],
  };
}

async function archive(app: App, { applies }: Journal, deep: boolean): Promise<Verdict> {
  const { copies, sealed, damaged, missing } = await auditArchive(
    app.machine,
    applies,
    deep ? app.vault : undefined,
  );
  const remedy = (command: string): string =>
    `Restore it from a backup, or write it off: \`${command}\`.`;
  return {
    detail: `${copies} kept${sealed > 0 && !deep ? `; ${sealed} sealed, which only --deep opens` : ''}`,
    problems: [
      ...damaged.map((path) => ({
        message: `${path} is damaged`,
        remedy: remedy(`mv ${shellWord(path)} ${shellWord(path + WRITTEN_OFF)}`),
      })),
      ...missing.map((path) => ({
        message: `${path}, which undo needs, is missing`,
        remedy: remedy(
          `mkdir -p ${shellWord(parentOf(path))} && touch ${shellWord(path + WRITTEN_OFF)}`,
        ),
      })),
    ],
  };
}

async function secrets(app: App, deep: boolean): Promise<Verdict> {
  const { damaged, risks } = await auditAgeFiles(app.machine);
  const problems: Problem[] = damaged.map(({ message, remedy }) => ({ message, remedy }));
  const values = deep ? await app.secrets.sealedValues() : new Map<string, string>();
  for (const secret of app.secrets.named.values()) {
    if (!(await app.secrets.mayExist(secret))) problems.push(missingSecret(secret));
    else if (await app.secrets.lacksKey(secret))
      problems.push({
        message: `this machine has no key to open "${secret.name}" with`,
        remedy: 'Run `niwa seal-key restore`.',
      });
    else if (deep)
      await app.secrets.reveal(secret).then(
        (value) => values.set(secret.name, value),
        (error) => problems.push(problemOf(error)),
      );
  }
  problems.push(...(await secretsInHistory(app, values, 'pushed')));
  return {
    detail: `${app.secrets.named.size} ${deep ? 'read' : 'named; --deep reads them'}`,
    // A damaged file is met both in the audit and as its secret is read.
    problems: [...new Map(problems.map((each) => [each.message, each])).values()],
    warnings: risks,
  };
}

function pins(app: App, resources: readonly Resource[]): Verdict {
  return {
    detail: count(pinnable(app, resources).length, 'pin'),
    problems: unpinned(app, resources).map(({ message, remedy }) => ({ message, remedy })),
  };
}

/** Whatever keeps niwa from reading what the config declares, each cause once. */
async function tools(app: App): Promise<Verdict> {
  const { items } = await plan(app, app.script.config, { fresh: true });
  const causes = items.flatMap(({ lacks, problem }) =>
    lacks && problem ? [[lacks, problem] as const] : [],
  );
  const remedy = gitRemedy(app.machine);
  return {
    problems: [
      ...new Map(causes).values(),
      ...(remedy ? [{ message: 'git is not installed', remedy }] : []),
    ],
    detail: 'none that the config needs is missing',
  };
}

async function repo(
  { machine }: App,
  resources: readonly Resource[] | undefined,
): Promise<Verdict> {
  // Without git, the check of the tools fails.
  if (gitRemedy(machine)) return { skipped: true, detail: 'not checked without git' };
  if (!machine.files.stat(`${machine.paths.config}/.git`))
    return { skipped: true, detail: 'the config is not a git repository' };
  const configRepo = new ConfigRepo(machine);
  await configRepo.refuseMidMerge();
  if (!(await configRepo.standing())) {
    const message = 'git cannot read the config repo';
    return { problems: [{ message, remedy: 'Run `git status` there, and see to what it says.' }] };
  }
  return { detail: 'git reads it', problems: await gapsInUse(machine, resources) };
}

async function watcher({ machine }: App): Promise<Verdict> {
  const agent = new Watcher(machine);
  if (agent.impossible) return { skipped: true, detail: agent.impossible };
  if (!agent.installed) return { skipped: true, detail: 'not installed; `niwa init` installs it' };
  const message = await agent.fault();
  return message ? { problems: [{ message, remedy: 'Run `niwa init`.' }] } : { detail: 'loaded' };
}

/** `deep` also opens every secret and sealed copy, and looks for the secrets in the pushed history. */
export async function doctor(app: App, deep: boolean): Promise<{ checks: Finding[]; ok: boolean }> {
  const needs = (what: string): Verdict => ({
    skipped: true,
    detail: `not checked without the ${what}`,
  });
  let journal: Journal | undefined;
  let resources: Resource[] | undefined;
  const findings = [
    await examine('journal', async () => {
      journal = await readJournal(app);
      return records(journal);
    }),
    await examine('archive', async () =>
      journal ? archive(app, journal, deep) : needs('journal'),
    ),
    await examine('config', async () => {
      resources = await everything(app, app.script.config);
      return { detail: count(resources.length, 'resource') };
    }),
    await examine('repo', () => repo(app, resources)),
    await examine('secrets', async () => (resources ? secrets(app, deep) : needs('config'))),
    await examine('lock', async () => (resources ? pins(app, resources) : needs('config'))),
    await examine('watcher', () => watcher(app)),
  ];
  // A plan stops at any of these.
  const bar = findings.find(
    ({ name, status }) =>
      status === 'failed' && ['journal', 'config', 'secrets', 'lock'].includes(name),
  );
  findings.push(await examine('tools', async () => (bar ? needs(bar.name) : tools(app))));

  return { checks: findings, ok: findings.every(({ status }) => status !== 'failed') };
}
