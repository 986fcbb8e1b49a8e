import {
  defineCall,
  defineKind,
  inLuau,
  inTurn,
  type KindDefinition,
  refuse,
  type Surroundings,
} from '@niwa/kind';
import {
  type Actual,
  type Attempt,
  type Change,
  type Machine,
  mergeResults,
  type Observation,
  observed,
  type Reversal,
  type Tools,
} from '@niwa/model';
import * as z from 'zod';
import { brewFor, brewProblem } from '../homebrew/brew.ts';
import { NO_HOMEBREW } from '../homebrew/installation.ts';
import { normalise } from '../homebrew/names.ts';
import { KINDS, naming, onePackage } from '../package/calls.ts';
import { openShelf } from '../package/shelf.ts';
import { hasFailed, serviceFile } from './status.ts';

const NAME = 'brew.service';

/** `failed` is only ever observed. */
const spec = z.object({ failed: z.boolean().optional() });
type Spec = z.infer<typeof spec>;

const call = defineCall({
  name: NAME,
  doc: 'A formula, or a list of them, installed and registered as a service.',
  // `optional` passes the check only so that its refusal can say what to write instead.
  parameters: () => ({ names: naming(inLuau('{ name: string }', onePackage.clone())) }),
  invoke(scope, { names }) {
    const isTable = typeof names === 'object' && 'name' in names;
    if (isTable && names.optional) {
      refuse({
        message: 'a service cannot be optional',
        remedy: 'Put it inside niwa.try.',
        mark: 'optional',
      });
    }
    const keys = isTable ? [names.name] : [names].flat();
    for (const key of keys) scope.declare({ kind: KINDS.formula, key, spec: {} });
    return {
      result: mergeResults(keys.map((key) => scope.declare({ kind: NAME, key, spec: {} }))),
    };
  },
});

async function service(
  machine: Machine,
  tools: Tools,
  verb: 'start' | 'restart' | 'stop',
  key: string,
): Promise<Attempt> {
  // An interruption must not stop the clearing up as well.
  const clear = brewFor({ ...tools, signal: undefined }, false);
  const completion = await brewFor(tools, false)('services', verb, key);
  if (!completion.failure) return { status: 'tried' };
  // A start that fails leaves its file, by which the service would be tried again at each login.
  if (verb === 'start' && serviceFile(machine, key)) await clear('services', 'stop', key);
  return { status: 'failed', problem: brewProblem(`${verb} ${key}`, completion) };
}

/** Formulae that `brew services` has started. */
export default function services({ machine }: Surroundings): KindDefinition {
  const observe = async (key: string): Promise<Observation<Actual<Spec>>> => {
    const file = serviceFile(machine, key);
    if (!file) return machine.findProgram('brew') ? { status: 'absent' } : NO_HOMEBREW;
    const failed = await hasFailed(machine, file);
    return observed<Actual<Spec>>(failed ? { spec: { failed }, inactive: true } : { spec: {} });
  };
  const start = async (tools: Tools, { key, actual }: Change): Promise<Attempt> => {
    if (!actual) return service(machine, tools, 'start', key);
    if (!serviceFile(machine, key)?.isDaemon) return service(machine, tools, 'restart', key);
    const remedy = `Run \`sudo brew services restart ${key}\`.`;
    const problem = { message: 'root started it, and it has failed', remedy };
    return { status: 'failed', problem, untouched: true, alone: true };
  };
  const reverse = async (tools: Tools, { key, step }: Reversal<Actual<Spec>>): Promise<Attempt> => {
    if (step.made === null) {
      const attempt = await service(machine, tools, 'start', key);
      // A service that had failed cannot be brought back as it was.
      const isBetter = step.found?.spec.failed && attempt.status === 'tried';
      return isBetter ? { status: 'needless', note: 'it has been started again' } : attempt;
    }
    return step.found
      ? { status: 'needless', note: 'niwa only restarted it' }
      : service(machine, tools, 'stop', key);
  };
  return defineKind<Spec>({
    name: NAME,
    spec,
    topic: 'Homebrew',
    imports: () => import('./imports.ts'),
    calls: [call],
    identity: {
      normalise,
      occupies: (key) => ({
        at: `${NAME}:${openShelf(machine, 'formula').canonical(key)}`,
        aliased: true,
      }),
    },
    read: {
      observe: (lookups) => Promise.all(lookups.map(({ key }) => observe(key))),
      holds: (claim, state) => !claim.spec.failed || !!state.spec.failed,
    },
    write: {
      batchSize: 1,
      needs: ({ key }, earlier) => earlier.kind.startsWith('brew.') && earlier.key === key,
      prepare: ({ removal }) => (removal ? 'BrewServiceStopped' : 'BrewServiceStarted'),
      apply: (changes, tools) => inTurn(changes, (change) => start(tools, change)),
      remove: (changes, tools) =>
        inTurn(changes, ({ key }) => service(machine, tools, 'stop', key)),
      reverse: (reversals, tools) => inTurn(reversals, (reversal) => reverse(tools, reversal)),
    },
    show: {
      describe: ({ spec }) => (spec.failed ? 'registered, but it has failed' : 'started'),
      summarise: ({ actual }) => (actual ? 'restart, as it has failed' : 'start'),
    },
  });
}
