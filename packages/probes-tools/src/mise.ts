import {
  type Attempt,
  type Claim,
  type Declaration,
  effectFields,
  inTurn,
  lastLines,
  type Machine,
  NiwaError,
  type Observation,
  type Provider,
  type Reversal,
  type Rewrite,
  type Tools,
  textField,
} from '@niwa/model';
import * as z from 'zod';
import { type Lock, pinOf } from './lock.ts';
import { MiseInstalls, normaliseTool } from './mise-installs.ts';

export const TOOL = 'mise';

/** Some tools are compiled from source. */
const INSTALL_SECONDS = 60 * 60;
const NO_MISE = {
  message: 'mise is not on PATH',
  remedy: 'Declare niwa.brew.formula "mise" above it.',
};

/** What the global config asked for before a step, and the versions that were installed. */
const before = z.object({ previous: z.string().nullable(), versions: z.array(z.string()) });

const requestIn = ({ spec }: Claim): string => textField(spec, 'version') ?? 'latest';
/** A claim's context is the exact version: the pinned one, or the one that is installed. */
const wantedBy = (claim: Claim): string => claim.context ?? requestIn(claim);

/** Only a request that is a number can be told from a version without asking mise. */
export function fits(version: string, claim: Claim): boolean {
  const request = requestIn(claim);
  return !/^[\d.]+$/.test(request) || `${version}.`.startsWith(`${request}.`);
}

async function mise({ writer, signal }: Tools, ...args: string[]): Promise<Attempt> {
  const { failure, stderr } = await writer.run({
    program: 'mise',
    args,
    seconds: INSTALL_SECONDS,
    signal,
  });
  if (!failure) return { status: 'tried' };
  const problem = {
    message: `mise ${args.join(' ')}: ${failure}`,
    output: lastLines(stderr),
    remedy: 'Correct what mise reports.',
  };
  return { status: 'failed', problem };
}

export function toolRewrite(tool: string, version: string): Rewrite {
  const key = normaliseTool(tool);
  const forms = [{ call: 'mise.tool', args: [], fields: { [key]: version }, shared: true }];
  return { forms, declares: new Map([[key, { spec: { version } }]]) };
}

export async function pinTool(
  machine: Machine,
  declaration: Declaration,
): Promise<{ version: string }> {
  const wanted = `${declaration.key}@${requestIn(declaration)}`;
  const { failure, stdout, stderr } = await machine.query({
    program: 'mise',
    args: ['latest', wanted],
    seconds: 120,
  });
  const version = stdout.trim();
  if (!failure && /^\S+$/.test(version)) return { version };
  throw new NiwaError('machine', {
    message: failure
      ? `could not resolve ${wanted}: ${failure}`
      : `mise knows no version that matches ${wanted}`,
    output: lastLines(stderr),
    location: declaration.location,
  });
}

export function toolProvider(machine: Machine, lock: Lock): Provider {
  const installs = new MiseInstalls(machine);

  /** Being installed is not enough: only the global config makes a tool the one that runs. */
  const observe = (tool: string): Observation => {
    const requested = installs.requested(tool);
    const version = requested && installs.resolve(tool, requested);
    if (requested && version)
      return {
        status: 'present',
        actual: { spec: { version: requested }, context: version, version },
      };
    return machine.findProgram('mise')
      ? { status: 'absent' }
      : { status: 'unknown', problem: NO_MISE, lacks: 'mise' };
  };

  const takeBack = async (
    { key, step, actual, edited }: Reversal,
    tools: Tools,
  ): Promise<Attempt> => {
    const { previous = null, versions } = before.safeParse(effectFields(step.effect)).data ?? {};
    const attempt =
      step.found && previous !== null
        ? await mise(tools, 'use', '--global', `${key}@${previous}`)
        : await mise(tools, 'unuse', '--global', '--no-prune', key);
    const added =
      !edited && actual?.context !== undefined && versions?.includes(actual.context) === false;
    return attempt.status === 'tried' && added
      ? mise(tools, 'uninstall', `${key}@${actual.context}`)
      : attempt;
  };

  return {
    kind: TOOL,
    // In a batch, one failure leaves all the others installed but not active.
    batchSize: 1,

    normalise: normaliseTool,
    provides: ({ key }, program) => (key === 'node' ? 'npm' : key) === program,
    resolve(declaration) {
      const [context, request] = [
        pinOf(lock().mise, declaration.key)?.version,
        requestIn(declaration),
      ];
      const notes =
        context && !fits(context, declaration)
          ? [`the lock pins ${context}, not ${request}: run \`niwa update ${declaration.key}\``]
          : [];
      return { declared: { ...declaration, context }, notes };
    },

    observe: async (subjects) => subjects.map(({ key }) => observe(key)),
    holds(claim, state) {
      const wanted = wantedBy(claim);
      if (wanted === wantedBy(state)) return true;
      return (
        claim.context === undefined &&
        (wanted === requestIn(state) || wantedBy(state).startsWith(`${wanted}.`))
      );
    },
    describe: wantedBy,

    prepare: ({ key, removal }) => ({
      [removal ? 'ToolRemoved' : 'ToolSet']: {
        previous: installs.requested(key) ?? null,
        versions: installs.versions(key),
      },
    }),
    apply: (changes, tools) =>
      inTurn(changes, ({ key, declared }) =>
        mise(tools, 'use', '--global', `${key}@${wantedBy(declared)}`),
      ),
    // The installed versions stay, as projects may use them.
    remove: (changes, tools) =>
      inTurn(changes, ({ key }) => mise(tools, 'unuse', '--global', '--no-prune', key)),
    reverse: (reversals, tools) => inTurn(reversals, (reversal) => takeBack(reversal, tools)),

    async toSource({ key, actual, declared }) {
      if (!actual) return undefined;
      const refusal = { verb: 'edit', value: wantedBy(actual) };
      return declared?.context === undefined
        ? { rewrite: toolRewrite(key, requestIn(actual)), refusal }
        : {
            obstacle: `the lock pins ${declared.context}; change its line and run \`niwa update ${key}\``,
            refusal,
          };
    },
  };
}
