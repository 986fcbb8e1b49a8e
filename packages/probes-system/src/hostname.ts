import { inTurn, runAll, UNTYPED } from '@niwa/kind';
import {
  type Attempt,
  type Claim,
  type Dict,
  effectFields,
  equivalent,
  type Form,
  type Kind,
  type Machine,
  NiwaError,
  observed,
  type Suggestion,
  textField,
  type Writer,
} from '@niwa/model';
import { ROOT_SECONDS } from './system-file.ts';

/** What scutil calls each field of a spec. */
const NAMES = { computer_name: 'ComputerName', host_name: 'HostName', name: 'LocalHostName' };
type Field = keyof typeof NAMES;
const FIELDS = Object.keys(NAMES) as Field[];

/** The context of what was read from the machine, which is only the names that were asked about. */
const READ = 'read';

const nameIn = (claim: Claim | null | undefined, field: Field): string | undefined =>
  textField(claim?.spec, field);

/** `niwa.hostname "air"` sets all three names, but stands by LocalHostName alone. */
const isBare = (claim: Claim | undefined): boolean => nameIn(claim, 'host_name') === undefined;

/** The names that applying a claim sets. */
function namesSetBy(claim: Claim | undefined): [Field, string][] {
  return FIELDS.flatMap((field): [Field, string][] => {
    const name = nameIn(claim, isBare(claim) ? 'name' : field);
    return name === undefined ? [] : [[field, name]];
  });
}

/** The spec of `niwa.hostname { name, computer_name? }`. */
export function namesSpec(name: string, computerName: string | undefined): Dict {
  return { name, host_name: name, ...(computerName && { computer_name: computerName }) };
}

function holds(claim: Claim, state: Claim): boolean {
  const partial = claim.context === READ || state.context === READ;
  return FIELDS.every((field) => {
    const [wanted, had] = [nameIn(claim, field), nameIn(state, field)];
    return wanted === undefined || wanted === had || (partial && had === undefined);
  });
}

function describe(claim: Claim): string {
  const [name, host] = [nameIn(claim, 'name'), nameIn(claim, 'host_name')];
  const computer = nameIn(claim, 'computer_name');
  return [
    name || 'not set',
    ...(computer && computer !== name ? [JSON.stringify(computer)] : []),
    ...(host && host !== name ? [`HostName ${host}`] : []),
  ].join(', ');
}

/** HostName has no field of its own: it follows `name`, at the next apply if need be. */
function suggestionFor(actual: Claim, declared: Claim, conflict: boolean): Suggestion {
  const [name = '', computer] = [nameIn(actual, 'name'), nameIn(actual, 'computer_name')];
  const table = { spec: namesSpec(name, computer) };
  const refusal = { verb: 'edit', value: isBare(declared) ? name : actual.spec };
  if (holds(declared, table)) {
    const obstacle = `HostName is now "${nameIn(actual, 'host_name')}", and no line can give it a name of its own`;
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

export function hostnameProvider(machine: Machine): Kind {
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
      names.map(([field, name]) => ({
        program: 'scutil',
        args: ['--set', NAMES[field], name],
        seconds: ROOT_SECONDS,
        asRoot: true,
      })),
    );
  const fieldsOf = (claim: Claim | undefined): Field[] => namesSetBy(claim).map(([field]) => field);

  const provider: Kind = {
    name: 'hostname',
    platforms: ['darwin'],
    spec: UNTYPED,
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
          const previous = FIELDS.flatMap((field): [Field, string][] => {
            const name = effectFields(step.effect)[NAMES[field]] ?? nameIn(step.found, field);
            return typeof name === 'string' ? [[field, name]] : [];
          });
          return set(writer, previous);
        }),
    },
    show: {
      describe,
    },
    pull: {
      async toSource({ key, actual, declared, acknowledged }) {
        if (!actual || !declared) return undefined;
        const conflict = !acknowledged || !equivalent(provider, key, declared, acknowledged);
        return suggestionFor(actual, declared, conflict);
      },
    },
  };
  return provider;
}
