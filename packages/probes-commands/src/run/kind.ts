import {
  defineKind,
  inTurn,
  type KindDefinition,
  NO_RIGHTS,
  type Surroundings,
  secondsOf,
} from '@niwa/kind';
import {
  type Actual,
  type Attempt,
  type Change,
  type Lookup,
  lastLines,
  type Observation,
  observed,
  type Problem,
  problemOf,
  sameValue,
  type Tools,
} from '@niwa/model';
import { USUAL_SECONDS } from '../shell/command.ts';
import { type How, shellOf } from '../shell/shell.ts';
import { RUN_TYPES, runCall } from './call.ts';
import { inRepo, SELF, scriptText } from './script.ts';
import { type Spec, spec } from './spec.ts';

const SCRIPT_CHANGED: Problem = {
  message: 'the script has changed since the config was read, so it was not run',
  remedy: 'Look it over, then run `niwa apply` again.',
};

/** For a command that runs although its guard is satisfied. */
const CALLING_OFF =
  ' It runs until it has succeeded. If its work has been done some other way, `niwa undo` calls it off.';

/** A command, which is in sync while its guard says that it need not run, unless its last run failed. */
export default function command({ machine }: Surroundings): KindDefinition {
  const shell = shellOf(machine);
  const exists = (path: string): boolean =>
    !!machine.files.follow(path.startsWith(SELF) ? inRepo(machine, path) : machine.locate(path));
  const isNeedless = ({ unless, only_if: onlyIf, creates }: Spec): boolean =>
    unless === true || onlyIf === false || (creates !== undefined && exists(creates));

  const observe = ({ declared, unfinished }: Lookup<Spec>): Observation<Actual<Spec>> => {
    // A command that failed may have satisfied "creates" or "unless" itself, but "only_if" still rules.
    if (unfinished && declared?.spec.only_if === false)
      return { status: 'skipped', problem: { message: 'its "only_if" is false' } };
    try {
      return observed(declared && isNeedless(declared.spec) ? { spec: { done: true } } : undefined);
    } catch (error) {
      return { status: 'unknown', problem: problemOf(error) };
    }
  };
  const scriptOf = ({ script, args = [] }: Spec): How['script'] => {
    if (script === undefined) return undefined;
    const file = inRepo(machine, script);
    return { file, args, text: scriptText(machine, file) };
  };

  const run = async (
    { key, declared, actual }: Change<Actual<Spec>>,
    tools: Tools,
  ): Promise<Attempt> => {
    const { timeout, creates } = declared.spec;
    const script = scriptOf(declared.spec);
    if (script && machine.files.digest(script.file) !== declared.bytes) {
      return { status: 'blocked', problem: SCRIPT_CHANGED, untouched: true };
    }
    const seconds = timeout ? secondsOf(timeout) : USUAL_SECONDS;
    const how = { seconds, privileged: declared.privileged, script };
    const { denied, failure, stderr } = await shell.run(key, how, tools);
    if (denied) return { status: 'blocked', problem: NO_RIGHTS, untouched: true };
    const output = lastLines(stderr);
    if (failure)
      return {
        status: 'failed',
        problem: {
          message: failure,
          output,
          remedy: shell.whereOutputIs + (actual ? CALLING_OFF : ''),
        },
      };
    if (creates === undefined || exists(creates)) return { status: 'tried' };
    const problem = {
      message: `it reported no error, but did not create ${creates}`,
      output,
      remedy: 'Correct "creates" or the command: until that path exists, every apply runs it.',
    };
    return { status: 'failed', problem, alone: true };
  };

  return defineKind<Spec>({
    name: 'run',
    topic: 'Commands',
    calls: [runCall(machine)],
    types: RUN_TYPES,
    momentary: true,
    untracked: true,
    spec,
    read: {
      observe: async (lookups) => lookups.map(observe),
      holds: (claim, state) => state.spec.done ?? sameValue(claim.spec, state.spec),
    },
    write: {
      batchSize: 1,
      mayPrompt: true,
      nonAtomic: true,
      provides: () => true,
      apply: (changes, tools) => inTurn(changes, (change) => run(change, tools)),
    },
    show: {
      describe: ({ spec }) => (spec.done ? 'its guard is satisfied' : 'a command'),
      summarise: () => 'run it',
    },
  });
}
