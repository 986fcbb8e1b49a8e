import {
  type Attempt,
  type Command,
  type Completion,
  lastLines,
  type Machine,
  NiwaError,
  type Problem,
  type Tools,
  type Upstream,
} from '@niwa/model';
import * as z from 'zod';
import { entryFor } from '../mise/active.ts';
import { installsOf } from '../mise/installs.ts';
import { NEUTRAL_FOLDER } from '../programs/run.ts';

const INSTALL_SECONDS = 30 * 60;

export const NO_NPM: Problem = {
  message: 'npm is not on PATH',
  remedy: 'Declare node above it, as a formula or a mise tool.',
};

const published = z.object({
  version: z.string(),
  engines: z.object({ node: z.string() }).optional().catch(undefined),
});
const behind = z.record(z.string(), z.object({ wanted: z.string() }));
const runtime = z.object({ node: z.string() });

/** npm gives the cause of a failure first, and then a stack and advice. */
function causeIn(stderr: string): string | undefined {
  const errors = stderr.split('\n').filter((line) => /^npm (error|ERR!) \S/.test(line));
  return lastLines(errors.slice(0, 8).join('\n') || stderr);
}

/** npm and its global folder. Each is looked for anew, as an earlier step may have changed node. */
export class Npm {
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** The programs of mise's active node, if npm is among them. */
  async binOfMise(): Promise<string | undefined> {
    const [node] = (await entryFor(this.#machine, 'node')).versions;
    const bin = `${node?.install_path}/bin`;
    return node?.installed && this.#machine.findProgram(`${bin}/npm`) ? bin : undefined;
  }

  /** mise's node comes first: once it is switched, this shell's PATH still leads to the one before. */
  async command(seconds: number, ...args: string[]): Promise<Command | undefined> {
    return this.#commandIn(await this.binOfMise(), seconds, args);
  }

  #commandIn(bin: string | undefined, seconds: number, args: string[]): Command | undefined {
    const machine = this.#machine;
    if (!bin && !machine.findProgram('npm')) return undefined;
    const env = {
      // Its notice would push the cause of a failure out of the lines that are shown.
      npm_config_update_notifier: 'false',
      ...(bin && { PATH: `${bin}:${machine.variable('PATH') ?? ''}` }),
    };
    // A version manager's shim chooses its node by the folder.
    return { program: 'npm', args, seconds, env, folder: NEUTRAL_FOLDER };
  }

  /** It cannot be guessed from where node is: Homebrew, version managers and `.npmrc` all move it. */
  async root(): Promise<string | undefined> {
    const machine = this.#machine;
    const prefix = machine.variable('npm_config_prefix') ?? machine.variable('NPM_CONFIG_PREFIX');
    const ask = (bin?: string): Promise<Completion> | undefined => {
      const command = this.#commandIn(bin, 60, ['root', '-g']);
      if (!command || !prefix?.startsWith('/')) return command && machine.query(command);
      return Promise.resolve({ stdout: `${prefix}/lib/node_modules`, stderr: '' });
    };
    // Where mise has no node to offer, the npm on PATH need not wait for it to say so.
    const early = installsOf(machine).versions('node').length === 0 ? ask() : undefined;
    const [bin, answer] = await Promise.all([this.binOfMise(), early]);
    const said = (!bin && answer) || (await ask(bin));
    if (!said) return undefined;
    const { failure, stdout, stderr } = said;
    if (!failure && stdout.startsWith('/')) return stdout.trim();
    throw new NiwaError('machine', {
      message: `npm did not say where its packages are: ${failure}`,
      output: causeIn(stderr),
    });
  }

  async knownRoot(): Promise<string> {
    const root = await this.root();
    if (root === undefined) throw new NiwaError('machine', NO_NPM);
    return root;
  }

  /** npm does all of a batch or none of it. */
  async run(
    verb: readonly string[],
    names: readonly string[],
    { writer, signal }: Tools,
  ): Promise<Attempt> {
    const command = await this.command(INSTALL_SECONDS, ...verb, '-g', ...names);
    if (!command) return { status: 'failed', problem: NO_NPM };
    // From npm 12, a package's install scripts are skipped without a word unless it is named here.
    const env = {
      ...command.env,
      // Without its links a package counts as broken.
      npm_config_bin_links: 'true',
      npm_config_allow_scripts: names.map((name) => name.replace(/(?<=.)@.*/, '')).join(','),
    };
    const { failure, stderr } = await writer.run({ ...command, env, signal });
    if (!failure) return { status: 'tried' };
    const problem = {
      message: `could not ${verb[0]} it: ${failure}`,
      output: causeIn(stderr),
      remedy: 'Correct what npm reports.',
    };
    return { status: 'failed', problem };
  }

  /** Makes the links to the programs of a package whose folder is whole. */
  relink(name: string, tools: Tools): Promise<Attempt> {
    return this.run(['rebuild', '--ignore-scripts'], [name], tools);
  }

  /** What a command that only reports prints, or nothing when it fails. */
  async ask(...args: string[]): Promise<string | undefined> {
    const command = await this.command(60, ...args);
    const answer = command && (await this.#machine.query(command));
    return answer?.failure ? undefined : answer?.stdout;
  }

  /** By name, the newest version that fits this node, for each package that is at another. */
  async wanted(names: readonly string[]): Promise<Map<string, string>> {
    const command = await this.command(300, 'outdated', '-g', '--json', ...names);
    if (!command) throw new NiwaError('machine', NO_NPM);
    const { failure, stdout, stderr } = await this.#machine.query(command);
    try {
      // It exits 1 whenever it lists anything, so only the answer's shape tells of a failure.
      const listed = Object.entries(behind.parse(JSON.parse(stdout)));
      if (listed.length > 0 || !failure)
        return new Map(listed.map(([name, { wanted }]) => [name, wanted]));
    } catch {}
    throw new NiwaError('machine', {
      message: `npm could not say what is newer: ${failure ?? 'its answer is not the expected JSON'}`,
      output: causeIn(stderr),
      remedy: 'See that `npm outdated -g` works.',
    });
  }

  /** Why the registry does not show a package, if it does not. `npm outdated` leaves such a one out. */
  async whyUnlisted(name: string): Promise<Problem | undefined> {
    const command = await this.command(60, 'view', name, 'version');
    if (!command) return NO_NPM;
    const { failure, stdout, stderr } = await this.#machine.query(command);
    if (!failure && stdout.trim()) return undefined;
    return {
      message: 'the registry does not say what its latest version is',
      output: causeIn(stderr),
      remedy: `See that \`npm view ${name}\` works.`,
    };
  }

  async upstream(name: string, installed: string | undefined): Promise<Upstream> {
    const command = await this.command(60, 'view', name, '--json');
    if (!command) return { status: 'unreachable', detail: NO_NPM.message };
    const { failure, stdout, stderr } = await this.#machine.query(command);
    if (stderr.includes('E404'))
      return { status: 'gone', detail: 'the registry has no package of that name' };
    if (failure) {
      return {
        status: stderr.includes('E429') ? 'rate-limited' : 'unreachable',
        detail: /code \w+/.exec(stderr)?.[0] ?? failure,
      };
    }
    const { version, engines } = published.parse([JSON.parse(stdout)].flat()[0]);
    const satisfies = await loadSatisfies();
    if (!installed || !satisfies(version, `>${installed}`)) return { status: 'there' };
    if (!engines?.node) return { status: 'there', newer: version };
    const { node } = runtime.parse(JSON.parse((await this.ask('version', '--json')) ?? '{}'));
    return satisfies(node, engines.node, { includePrerelease: true })
      ? { status: 'there', newer: version }
      : { status: 'there', detail: `${version} needs Node ${engines.node}, and this is ${node}` };
  }
}

/** semver compiles its patterns as it loads, which a plan should not pay for. */
export async function loadSatisfies(): Promise<typeof import('semver/functions/satisfies.js')> {
  return (await import('semver/functions/satisfies.js')).default;
}
