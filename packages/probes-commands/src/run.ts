import { inTurn, NO_RIGHTS, type ScriptFunction, secondsOf, UNTYPED } from '@niwa/kind';
import {
  type Attempt,
  type Change,
  type Claim,
  field,
  IRREVERSIBLE,
  isList,
  type Kind,
  type Lookup,
  lastLines,
  type Machine,
  type Observation,
  observed,
  type Problem,
  problemOf,
  sameValue,
  type Tools,
  textField,
} from '@niwa/model';
import * as z from 'zod';
import { inRepo, SELF } from './script.ts';
import { type How, type Shell, USUAL_SECONDS } from './shell.ts';

const SCRIPT_CHANGED: Problem = {
  message: 'the script has changed since the config was read, so it was not run',
  remedy: 'Look it over, then run `niwa apply` again.',
};

/** What is observed of something that is done, and has no state of its own to compare. */
export const DONE: Claim = { spec: true };

export const holdsIfDone = (claim: Claim, state: Claim): boolean =>
  state.spec === true || sameValue(claim.spec, state.spec);

export const aFunction: z.ZodType<ScriptFunction> = z.custom<ScriptFunction>(
  (value) => typeof value === 'function',
  'a function',
);

export function runProvider(machine: Machine, shell: Shell): Kind {
  const exists = (path: string): boolean =>
    !!machine.files.follow(path.startsWith(SELF) ? inRepo(machine, path) : machine.locate(path));
  const isNeedless = ({ spec }: Claim): boolean => {
    const creates = textField(spec, 'creates');
    return (
      field(spec, 'unless') === true ||
      field(spec, 'only_if') === false ||
      (creates !== undefined && exists(creates))
    );
  };

  const observe = ({ declared }: Lookup): Observation => {
    try {
      return observed(declared && isNeedless(declared) ? DONE : undefined);
    } catch (error) {
      return { status: 'unknown', problem: problemOf(error) };
    }
  };
  const scriptOf = ({ spec }: Claim): How['script'] => {
    const [script, args] = [textField(spec, 'script'), field(spec, 'args')];
    if (script === undefined) return undefined;
    return { file: inRepo(machine, script), args: isList(args) ? args.map(String) : [] };
  };

  const run = async ({ key, declared }: Change, tools: Tools): Promise<Attempt> => {
    const timeout = textField(declared.spec, 'timeout');
    const creates = textField(declared.spec, 'creates');
    const script = scriptOf(declared);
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
        problem: { message: failure, output, remedy: shell.whereOutputIs },
      };
    if (creates === undefined || exists(creates)) return { status: 'tried' };
    const problem = {
      message: `it reported no error, but did not create ${creates}`,
      output,
      remedy: 'Correct "creates" or the command: until that path exists, every apply runs it.',
    };
    return { status: 'failed', problem, alone: true };
  };

  return {
    name: 'run',
    momentary: true,
    untracked: true,
    spec: UNTYPED,
    read: {
      observe: async (lookups) => lookups.map(observe),
      holds: holdsIfDone,
    },
    write: {
      batchSize: 1,
      mayPrompt: true,
      provides: () => true,
      apply: (changes, tools) => inTurn(changes, (change) => run(change, tools)),
    },
    show: {
      describe: ({ spec }) => (spec === true ? 'its guard is satisfied' : 'a command'),
      summarise: () => 'run it',
    },
  };
}

/** The marker of a body that has run. Its acknowledgement is all there is of it, so that never lapses. */
export const onceProvider: Kind = {
  name: 'once',
  momentary: true,
  spec: UNTYPED,
  read: {
    observe: async (lookups) =>
      lookups.map(({ declared, acknowledged }) =>
        declared
          ? observed(acknowledged && DONE)
          : { status: 'skipped', problem: { message: 'it has run' } },
      ),
    holds: () => true,
  },
  write: {
    rehearses: true,
    prepare: ({ key }) => ({ [IRREVERSIBLE]: { what: key } }),
    apply: async () => undefined,
  },
  show: {
    describe: () => 'done',
    summarise: () => 'mark it as done',
  },
};
