import { ROOT_SECONDS } from '@niwa/files';
import { defineKind, inTurn, type KindDefinition, runAll, type Surroundings } from '@niwa/kind';
import {
  type Attempt,
  type Claim,
  effectFields,
  type Form,
  NiwaError,
  observed,
  type Suggestion,
  type Writer,
} from '@niwa/model';
import * as z from 'zod';
import { asRoot } from '../administrator/confirmed.ts';
import { call, type Names, namesSpec, spec } from './call.ts';

/** What scutil calls each field of a spec. */
const NAMES = { computer_name: 'ComputerName', host_name: 'HostName', name: 'LocalHostName' };
type Field = keyof typeof NAMES;
const FIELDS = Object.keys(NAMES) as Field[];

/** The context of what was read from the machine, which is only the names that were asked about. */
const READ = 'read';

const previousNames = z.record(z.string(), z.string()).catch({});

/** `niwa.hostname "air"` sets all three names, but stands by LocalHostName alone. */
const isBare = (claim: Claim<Names> | undefined): boolean => claim?.spec.host_name === undefined;

/** The names that applying a claim sets. */
function namesSetBy(claim: Claim<Names> | undefined): [Field, string][] {
  return FIELDS.flatMap((field): [Field, string][] => {
    const name = claim?.spec[isBare(claim) ? 'name' : field];
    return name === undefined ? [] : [[field, name]];
  });
}

function holds(claim: Claim<Names>, state: Claim<Names>): boolean {
  const partial = claim.context === READ || state.context === READ;
  return FIELDS.every((field) => {
    const [wanted, had] = [claim.spec[field], state.spec[field]];
    return wanted === undefined || wanted === had || (partial && had === undefined);
  });
}

function describe({
  spec: { name, host_name: host, computer_name: computer },
}: Claim<Names>): string {
  return [
    name || 'not set',
    ...(computer && computer !== name ? [JSON.stringify(computer)] : []),
    ...(host && host !== name ? [`HostName ${host}`] : []),
  ].join(', ');
}

/** HostName has no field of its own: it follows `name`, at the next apply if need be. */
function suggestionFor(
  actual: Claim<Names>,
  declared: Claim<Names>,
  conflict: boolean,
): Suggestion {
  const { name = '', computer_name: computer } = actual.spec;
  const table = { spec: namesSpec(name, computer) };
  const refusal = { verb: 'edit', value: isBare(declared) ? name : actual.spec };
  if (holds(declared, table)) {
    const obstacle = `HostName is now "${actual.spec.host_name}", and no line can give it a name of its own`;
    return { obstacle, refusal };
  }
  const fields = { name, ...(computer && { computer_name: computer }) };
  const forms: Form[] = [
    ...(isBare(declared) && computer === name ? [{ call: 'hostname', args: [name] }] : []),
    { call: 'hostname', args: [], fields },
  ];
  const rewrite = { forms, declares: new Map([['', table]]) };
  if (holds(table, actual)) return { rewrite, refusal };
  const caution = conflict ? 'its line has changed too' : undefined;
  return { rewrite, refusal, merged: { spec: actual.spec, context: READ }, caution };
}

export default function hostname({ machine }: Surroundings): KindDefinition {
  const get = async (field: Field): Promise<string> => {
    const args = ['--get', NAMES[field]];
    const { code, failure, stdout } = await machine.query({
      program: 'scutil',
      args,
      seconds: ROOT_SECONDS,
    });
    // Status 1 says that it is not set.
    if (code === 0 || code === 1) return code === 0 ? stdout.replace(/\n$/, '') : '';
    throw new NiwaError('machine', { message: `the machine's name could not be read: ${failure}` });
  };
  const read = (fields: readonly Field[]): Promise<[Field, string][]> =>
    Promise.all(fields.map(async (field): Promise<[Field, string]> => [field, await get(field)]));
  const set = (writer: Writer, names: readonly [Field, string][]): Promise<Attempt> =>
    runAll(
      writer,
      names.map(([field, name]) => asRoot('scutil', '--set', NAMES[field], name)),
    );
  const fieldsOf = (claim: Claim<Names> | undefined): Field[] =>
    namesSetBy(claim).map(([field]) => field);

  return defineKind<Names>({
    name: 'hostname',
    platforms: ['darwin'],
    topic: 'As an administrator',
    imports: () => import('./imports.ts'),
    calls: [call],
    spec,
    read: {
      observe: (lookups) =>
        Promise.all(
          lookups.map(async ({ declared, acknowledged }) => {
            const names = await read(fieldsOf(declared ?? acknowledged));
            const content = names.map(([field, name]) => `${NAMES[field]}: ${name}\n`).join('');
            return observed({ spec: Object.fromEntries(names), context: READ, content });
          }),
        ),
      holds,
    },
    write: {
      mayPrompt: true,
      prepare: () => 'NamesSet',
      apply: (changes, { writer, amend }) =>
        inTurn(changes, async (change) => {
          const previous = await read(fieldsOf(change.declared));
          const byName = previous.map(([field, name]) => [NAMES[field], name]);
          await amend(change, { NamesSet: Object.fromEntries(byName) });
          return set(writer, namesSetBy(change.declared));
        }),
      reverse: (reversals, { writer }) =>
        inTurn(reversals, ({ step }) => {
          const noted = previousNames.parse(effectFields(step.effect));
          const previous = FIELDS.flatMap((field): [Field, string][] => {
            const name = noted[NAMES[field]] ?? step.found?.spec[field];
            return name === undefined ? [] : [[field, name]];
          });
          return set(writer, previous);
        }),
    },
    show: { describe },
    pull: {
      async toSource({ actual, declared, acknowledged }) {
        if (!actual || !declared) return undefined;
        const conflict =
          !acknowledged || !holds(declared, acknowledged) || !holds(acknowledged, declared);
        return suggestionFor(actual, declared, conflict);
      },
    },
  });
}
