import {
  type Actual,
  type Attempt,
  type Command,
  effectFields,
  lastLines,
  type Machine,
  NiwaError,
  type Observation,
  observed,
  type Provider,
  type Rewrite,
  readText,
  type Tools,
  type Upstream,
} from '@niwa/model';
import * as z from 'zod';
import { entryFor } from './mise.ts';
import { type MiseInstalls, NEUTRAL_FOLDER } from './mise-installs.ts';

export const PACKAGE = 'npm';

const INSTALL_SECONDS = 30 * 60;
const SHIPPED_WITH_NODE = ['npm', 'corepack'];
const NO_NPM: Observation = {
  status: 'unknown',
  problem: {
    message: 'npm is not on PATH',
    remedy: 'Declare node above it, as a formula or a mise tool.',
  },
  lacks: 'npm',
};

const versioned = z.object({ version: z.string() });

export function packageRewrite(key: string): Rewrite {
  return {
    forms: [{ call: 'npm.global', args: [], item: key }],
    declares: new Map([[key, { spec: {} }]]),
  };
}

/** npm and its global folder. Each is looked for anew, as an earlier step may have changed node. */
class Npm {
  readonly #machine: Machine;
  readonly #installs: MiseInstalls;

  constructor(machine: Machine, installs: MiseInstalls) {
    this.#machine = machine;
    this.#installs = installs;
  }

  /** mise's node comes first: once it is switched, this shell's PATH still leads to the one before. */
  async command(seconds: number, ...args: string[]): Promise<Command | undefined> {
    const machine = this.#machine;
    const [node] = (await entryFor(machine, this.#installs, 'node')).versions;
    const bin = node?.installed && `${node.install_path}/bin`;
    const ofMise = bin && machine.findProgram(`${bin}/npm`);
    if (!ofMise && !machine.findProgram('npm')) return undefined;
    const env = {
      // Its notice would push the cause of a failure out of the lines that are shown.
      npm_config_update_notifier: 'false',
      ...(ofMise && { PATH: `${bin}:${machine.variable('PATH') ?? ''}` }),
    };
    // A version manager's shim chooses its node by the folder.
    return { program: 'npm', args, seconds, env, folder: NEUTRAL_FOLDER };
  }

  /** It cannot be guessed from where node is: Homebrew, version managers and `.npmrc` all move it. */
  async root(): Promise<string | undefined> {
    const command = await this.command(60, 'root', '-g');
    if (!command) return undefined;
    const prefix =
      this.#machine.variable('npm_config_prefix') ?? this.#machine.variable('NPM_CONFIG_PREFIX');
    if (prefix?.startsWith('/')) return `${prefix}/lib/node_modules`;
    const { failure, stdout, stderr } = await this.#machine.query(command);
    if (!failure && stdout.startsWith('/')) return stdout.trim();
    throw new NiwaError('machine', {
      message: `npm did not say where its packages are: ${failure}`,
      output: lastLines(stderr),
    });
  }

  find(root: string, name: string): Actual | undefined {
    const text = readText(this.#machine.files, `${root}/${name}/package.json`);
    return text === undefined
      ? undefined
      : { spec: {}, version: versioned.safeParse(JSON.parse(text)).data?.version };
  }

  /** npm does all of a batch or none of it, so after a failure each is tried alone. */
  async runFor<T>(
    verb: string,
    work: readonly T[],
    nameOf: (each: T) => string,
    tools: Tools,
  ): Promise<Map<T, Attempt>> {
    const names = work.map(nameOf);
    const command = await this.command(INSTALL_SECONDS, verb, '-g', ...names);
    if (!command || work.length === 0) return new Map();
    // From npm 12, a package's install scripts are skipped without a word unless it is named here.
    const env = {
      ...command.env,
      npm_config_allow_scripts: names.map((name) => name.replace(/(?<=.)@.*/, '')).join(','),
    };
    const { failure, stderr } = await tools.writer.run({ ...command, env, signal: tools.signal });
    if (!failure) return new Map();
    if (work.length === 1 || tools.signal?.aborted) {
      const problem = {
        message: `could not ${verb} it: ${failure}`,
        output: lastLines(stderr),
        remedy: 'Correct what npm reports.',
      };
      return new Map(work.map((each) => [each, { status: 'failed', problem }]));
    }
    const attempts = new Map<T, Attempt>();
    for (const each of work)
      for (const entry of await this.runFor(verb, [each], nameOf, tools)) attempts.set(...entry);
    return attempts;
  }

  async upstream(name: string, root: string | undefined): Promise<Upstream> {
    const command = await this.command(60, 'view', name, 'version');
    if (!command) return { status: 'unreachable', detail: 'npm is not on PATH' };
    const { failure, stdout, stderr } = await this.#machine.query(command);
    const installed = root && this.find(root, name)?.version;
    if (!failure)
      return {
        status: 'there',
        newer: installed && installed !== stdout.trim() ? stdout.trim() : undefined,
      };
    if (stderr.includes('E404'))
      return { status: 'gone', detail: 'the registry has no package of that name' };
    return {
      status: stderr.includes('E429') ? 'rate-limited' : 'unreachable',
      detail: /code \w+/.exec(stderr)?.[0] ?? failure,
    };
  }
}

export function packageProvider(machine: Machine, installs: MiseInstalls): Provider {
  const npm = new Npm(machine, installs);
  const byKey = ({ key }: { key: string }): string => key;
  return {
    kind: PACKAGE,

    async observe(subjects, { fresh }) {
      if (fresh) installs.forget();
      const root = await npm.root();
      return subjects.map(({ key }) =>
        root === undefined ? NO_NPM : observed(npm.find(root, key)),
      );
    },
    holds: () => true,
    describe: (claim) =>
      'version' in claim && claim.version ? `installed, ${claim.version}` : 'installed',
    summarise: () => 'install',

    prepare: ({ removal, actual }) =>
      removal ? { PackageRemoved: { version: actual?.version } } : 'PackageInstalled',
    apply: (changes, tools) => npm.runFor('install', changes, byKey, tools),
    remove: (changes, tools) => npm.runFor('uninstall', changes, byKey, tools),
    async reverse(reversals, tools) {
      const [removed, added] = [
        reversals.filter(({ step }) => step.made === null),
        reversals.filter(({ step }) => step.made !== null),
      ];
      const asItWas = ({ key, step }: (typeof reversals)[number]): string =>
        `${key}@${versioned.safeParse(effectFields(step.effect)).data?.version ?? 'latest'}`;
      return new Map([
        ...(await npm.runFor('uninstall', added, byKey, tools)),
        ...(await npm.runFor('install', removed, asItWas, tools)),
      ]);
    },

    async enumerate() {
      const root = await npm.root();
      if (root === undefined) return [];
      // A link is a folder that someone is working in, which no other machine could install.
      const folders = (path: string): string[] =>
        machine.files
          .list(path)
          .flatMap(({ name, type }) => (type === 'directory' && !name.startsWith('.') ? name : []));
      return folders(root)
        .flatMap((name) =>
          name.startsWith('@')
            ? folders(`${root}/${name}`).map((inner) => `${name}/${inner}`)
            : name,
        )
        .filter((name) => !SHIPPED_WITH_NODE.includes(name))
        .map((key) => ({ key, actual: npm.find(root, key), module: 'dev' }))
        .filter(({ actual }) => actual);
    },
    toSource: async ({ key, declared }) =>
      declared ? undefined : { rewrite: packageRewrite(key), refusal: { verb: 'add' } },

    async upstream(declarations) {
      const [answers, root] = [new Map<string, Upstream>(), await npm.root()];
      for (const { key } of declarations) answers.set(key, await npm.upstream(key, root));
      return answers;
    },
  };
}
