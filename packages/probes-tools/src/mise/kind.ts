import {
  brings,
  defineKind,
  inTurn,
  type KindDefinition,
  lacking,
  lockOf,
  type Need,
  pinOf,
  type Surroundings,
} from '@niwa/kind';
import {
  type ApplyTools,
  type Attempt,
  actualOf,
  effectFields,
  lastLines,
  NiwaError,
  type Observation,
  type PreparedChange,
  problemOf,
  type Reversal,
  type Tools,
  type Upstream,
} from '@niwa/model';
import * as z from 'zod';
import { pathFolders } from '../programs/on-path.ts';
import { entryFor } from './active.ts';
import { TOOL, toolAdder, toolCall, toolRewrite } from './calls.ts';
import { MiseConfig } from './config.ts';
import { entryOf, withOneSpelling, withoutEntry } from './entries.ts';
import { installsOf, listedName, NEUTRAL_FOLDER, normaliseTool } from './installs.ts';
import { fits, toolPinning } from './pins.ts';
import { requestIn, type Spec, spec, type Tool, wantedBy } from './spec.ts';

/** Some tools are compiled from source. */
const INSTALL_SECONDS = 60 * 60;
const MISE: Need = { program: 'mise', remedy: 'Declare niwa.brew.formula "mise" above it.' };

const SHIMS = /\/mise\/(shims$|installs\/)/;
const NOT_ACTIVATED =
  'mise puts nothing on this shell\'s PATH: add `eval "$(mise activate zsh)"`, or the like, to its profile';

const NOT_ASKED: Upstream = {
  status: 'unreachable',
  detail: 'mise was not asked: `mise outdated` says what is newer',
};

const recorded = z.object({
  /** The config file that the step changed. niwa 0.2 noted none. */
  file: z.string().optional(),
  /** The digest of its archived copy; from niwa 0.2, the version that it asked for. */
  previous: z.string().nullable().default(null),
  /** Those that were installed. */
  versions: z.array(z.string()).optional(),
  /** The fingerprint of the entry that the step left. */
  left: z.string().optional(),
});

async function mise({ writer, signal }: Tools, ...args: string[]): Promise<void> {
  const { failure, stderr } = await writer.run({
    program: 'mise',
    args,
    seconds: INSTALL_SECONDS,
    folder: NEUTRAL_FOLDER,
    signal,
  });
  if (!failure) return;
  throw new NiwaError('machine', {
    message: `mise ${args[0]} ${args.at(-1)}: ${failure}`,
    output: lastLines(stderr),
    remedy: 'Correct what mise reports.',
  });
}

export default function miseTools({ machine }: Surroundings): KindDefinition {
  const installs = installsOf(machine);
  /** The config file that each tool was last seen in, installed or not. */
  const sources = new Map<string, string | undefined>();
  const fileOf = (tool: string): string => sources.get(tool) ?? installs.usualFile;

  /** Being installed is not enough: only the global config makes a tool the one that runs. */
  const observe = async (tool: string): Promise<Observation<Tool>> => {
    const missing = lacking(machine, MISE);
    if (missing) return missing;
    const { entry, versions } = await entryFor(machine, tool);
    const [first, ...rest] = versions;
    sources.set(tool, first?.source.path);
    if (!first?.installed) return { status: 'absent' };
    const { version, requested_version } = first;
    const others = rest.map((each) => each.requested_version);
    const spec = { version: requested_version };
    return {
      status: 'present',
      actual: { spec, context: version, version, others, content: entry || undefined },
    };
  };

  const activate = async (change: PreparedChange<Tool>, tools: ApplyTools): Promise<Attempt> => {
    const { identity, key, declared, effect } = change;
    const file = fileOf(key);
    await mise(tools, 'use', '--path', file, `${key}@${wantedBy(declared)}`);
    const config = new MiseConfig(machine, file);
    await config.replace(identity, withOneSpelling(config.text, key), tools);
    const left = new MiseConfig(machine, file).fingerprint(key);
    await tools.amend(change, { ToolSet: { ...effectFields(effect), left } });
    const reachable =
      machine.variable('MISE_SHELL') || pathFolders(machine).some((each) => SHIMS.test(each));
    return { status: 'tried', note: reachable ? undefined : NOT_ACTIVATED };
  };

  /** `mise unuse` takes the comments above an entry with it, so it has only what niwa cannot cut out. */
  const deactivate = async (identity: string, tool: string, tools: Tools): Promise<Attempt> => {
    const config = new MiseConfig(machine, fileOf(tool));
    if (entryOf(config.text, tool))
      await config.replace(identity, withoutEntry(config.text, tool), tools);
    else await mise(tools, 'unuse', '--path', fileOf(tool), '--no-prune', tool);
    return { status: 'tried' };
  };

  const takeBack = async (reversal: Reversal<Tool>, tools: Tools): Promise<Attempt> => {
    const { key, step, actual, edited } = reversal;
    const { file, previous, versions, left } = recorded.parse(effectFields(step.effect));
    if (file !== undefined) {
      const config = new MiseConfig(machine, machine.locate(file));
      if (left && (config.fingerprint(key) ?? left) !== left && !tools.force) {
        throw new NiwaError('machine', {
          message: `its entry in ${config.name} has changed since that apply`,
          remedy: 'To take it back anyway, run `niwa undo --force`. The file is archived first.',
        });
      }
      await config.restore(step.identity, key, previous, tools);
    } else if (step.found && previous !== null) {
      new MiseConfig(machine, fileOf(key)).keep(step.identity, tools.archive);
      await tools.archive.flush();
      await mise(tools, 'use', '--path', fileOf(key), `${key}@${previous}`);
    } else {
      await deactivate(step.identity, key, tools);
    }
    const version = edited ? undefined : actual?.context;
    if (
      version &&
      versions?.includes(version) === false &&
      installs.versions(key).includes(version)
    )
      await mise(tools, 'uninstall', `${key}@${version}`);
    return { status: 'tried' };
  };

  return defineKind<Spec, Tool>({
    name: TOOL,
    spec,
    topic: 'Tools',
    calls: [toolCall],
    imports: () => import('./imports.ts'),
    add: toolAdder,
    pin: toolPinning(machine),
    // A lock that cannot be used stops every verb, whatever the config declares.
    beforePass: () => void lockOf(machine),
    identity: {
      normalise: normaliseTool,
      // `core:node` and `node[…]` are listed as `node`.
      occupies: (key) => ({ at: `${TOOL}:${encodeURIComponent(listedName(key))}`, aliased: true }),
    },
    read: {
      resolve(declaration) {
        const [context, request] = [
          pinOf(lockOf(machine).mise, declaration.key)?.version,
          requestIn(declaration),
        ];
        const notes =
          context && !fits(context, declaration)
            ? [`the lock pins ${context}, not ${request}: run \`niwa update ${declaration.key}\``]
            : [];
        return { declared: { ...declaration, context }, notes };
      },
      observe(lookups, { fresh }) {
        if (fresh) installs.forget();
        const unknown = (error: unknown) =>
          ({ status: 'unknown', problem: problemOf(error) }) as const;
        return Promise.all(lookups.map(({ key }) => observe(key).catch(unknown)));
      },
      holds(claim, state) {
        const wanted = wantedBy(claim);
        if (wanted === wantedBy(state)) return true;
        // mise spells out the `~` of a path, so a pin of one is known by its request.
        if (claim.context !== undefined) return wanted.includes(':') && wanted === requestIn(state);
        return wanted === requestIn(state) || wantedBy(state).startsWith(`${wanted}.`);
      },
    },
    write: {
      // In a batch, one failure leaves all the others installed but not active.
      batchSize: 1,
      provides: ({ key }, program) => brings(key, program),
      prepare({ identity, key, removal }, archive) {
        const config = new MiseConfig(machine, fileOf(key));
        return {
          [removal ? 'ToolRemoved' : 'ToolSet']: {
            file: config.name,
            previous: config.keep(identity, archive),
            versions: installs.versions(key),
          },
        };
      },
      apply: (changes, tools) => inTurn(changes, (change) => activate(change, tools)),
      // The installed versions stay, as projects may use them.
      remove: (changes, tools) =>
        inTurn(changes, ({ identity, key }) => deactivate(identity, key, tools)),
      reverse: (reversals, tools) => inTurn(reversals, (reversal) => takeBack(reversal, tools)),
    },
    show: {
      describe: wantedBy,
      summarise: ({ declared, actual, removal }) =>
        actual?.others.length && !removal
          ? `${[wantedBy(actual), ...actual.others].join(', ')} → ${wantedBy(declared)} alone`
          : undefined,
    },
    pull: {
      async enumerate() {
        const seen = (await installs.tools()).map(async (key) => ({
          key,
          actual: actualOf(await observe(key)),
          module: 'dev',
        }));
        return (await Promise.all(seen)).filter(({ actual }) => actual);
      },
      async toSource({ key, actual, declared }) {
        if (!actual) return undefined;
        const refusal = declared ? { verb: 'edit', value: wantedBy(actual) } : { verb: 'add' };
        return declared?.context === undefined
          ? { rewrite: toolRewrite(key, requestIn(actual)), refusal }
          : {
              obstacle: `the lock pins ${declared.context}; change its line and run \`niwa update ${key}\``,
              refusal,
            };
      },
    },
    upstream: async (declarations) => new Map(declarations.map(({ key }) => [key, NOT_ASKED])),
  });
}
