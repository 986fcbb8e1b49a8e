import {
  defineKind,
  type KindDefinition,
  lacking,
  lockOf,
  type Need,
  pinOf,
  type Surroundings,
} from '@niwa/kind';
import { actualOf, type Observation, type Upstream } from '@niwa/model';
import { observeEach } from '../programs/hooks.ts';
import { entryFor } from './active.ts';
import { TOOL, toolAdder, toolCall, toolRewrite } from './calls.ts';
import { installsOf, listedName, normaliseTool } from './installs.ts';
import { fits, toolPinning } from './pins.ts';
import { requestIn, type Spec, satisfies, spec, type Tool, wantedBy } from './spec.ts';
import { lacksProgram } from './version-folder.ts';
import { toolWriting } from './writing.ts';

const MISE: Need = { program: 'mise', remedy: 'Declare niwa.brew.formula "mise" above it.' };

const NOT_ASKED: Upstream = {
  status: 'unreachable',
  detail: 'mise was not asked: `mise outdated` says what is newer',
};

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
    const inactive = await lacksProgram(machine, tool, first);
    return {
      status: 'present',
      actual: { spec, context: version, version, others, inactive, content: entry || undefined },
    };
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
        return observeEach(lookups, ({ key }) => observe(key));
      },
      holds: satisfies,
    },
    write: toolWriting(machine, fileOf),

    show: {
      describe: wantedBy,
      summarise({ declared, actual, removal }) {
        if (!actual || removal) return undefined;
        if (satisfies(declared, actual))
          return `install ${wantedBy(actual)} again${actual.inactive ? ', as it has no program' : ''}`;
        return actual.others.length > 0
          ? `${[wantedBy(actual), ...actual.others].join(', ')} → ${wantedBy(declared)} alone`
          : undefined;
      },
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
        if (!actual || (declared && satisfies(declared, actual))) return undefined;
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
