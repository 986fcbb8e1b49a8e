import { NotHere, outputOf, type Readings } from '@niwa/kind';
import {
  type Attempt,
  type Command,
  lastLines,
  type Machine,
  NiwaError,
  sameValue,
  type Writer,
} from '@niwa/model';
import { formatVariant, parseVariant, type Spec } from './gvariant.ts';

/** One on PATH may be Homebrew's or conda's, which keeps its values where no desktop looks. */
const PROGRAM = '/usr/bin/gsettings';

/** A key is `schema:name`, and a schema may itself be `id:/path/`. */
export function partsOf(key: string): [schema: string, name: string] {
  const at = key.lastIndexOf(':');
  return [key.slice(0, at), key.slice(at + 1)];
}

/** Without CHARSET, a locale that is not UTF-8 would have it print `?` for each letter that it lacks. */
function gsettings({ locate }: Machine, args: readonly string[], env?: Command['env']): Command {
  return { program: locate(PROGRAM), args, env: { CHARSET: 'UTF-8', ...env }, seconds: 20 };
}

/** The text of each of a schema's values. */
async function textsIn(machine: Machine, schema: string): Promise<Map<string, string> | Error> {
  const [id = ''] = schema.split(':');
  const lines = async (...args: string[]): Promise<string[]> =>
    (await outputOf(machine, gsettings(machine, args))).split('\n');
  try {
    // It lists the schemas below this one too.
    const rows = (await lines('list-recursively', schema)).map((line) => line.split(' '));
    return new Map(
      rows.flatMap(([owner, name = '', ...text]) => (owner === id ? [[name, text.join(' ')]] : [])),
    );
  } catch (error) {
    if (!(error instanceof NiwaError)) throw error;
    const all = await Promise.all([lines('list-schemas'), lines('list-relocatable-schemas')]);
    return all.flat().includes(id) ? error : new NotHere(`this machine has no schema ${id}`);
  }
}

function valueIn(texts: ReadonlyMap<string, string>, schema: string, name: string): Spec | Error {
  const text = texts.get(name);
  if (text !== undefined)
    return parseVariant(text) ?? new Error('its value is of a type that no line can say');
  return new NiwaError('machine', {
    message: `${schema} has no key ${name}`,
    remedy: `\`gsettings list-recursively ${schema}\` lists those that it has.`,
  });
}

export async function read(machine: Machine, keys: readonly string[]): Promise<Readings<Spec>> {
  if (!machine.files.follow(machine.locate(PROGRAM)))
    return keys.map(() => new NotHere(`this machine has no ${PROGRAM}`));
  const schemas = new Map<string, Map<string, string> | Error>();
  const readings: (Spec | Error)[] = [];
  for (const [schema, name] of keys.map(partsOf)) {
    const texts = schemas.get(schema) ?? (await textsIn(machine, schema));
    schemas.set(schema, texts);
    readings.push(texts instanceof Error ? texts : valueIn(texts, schema, name));
  }
  return readings;
}

async function typeOf(machine: Machine, key: string): Promise<string> {
  const range = await outputOf(machine, gsettings(machine, ['range', ...partsOf(key)]));
  const [sort, type = ''] = range.split(/\s/);
  if (sort === 'enum') return 's';
  return sort === 'flags' ? 'as' : type;
}

/** A store that is only in memory is empty, so it answers with the schema's default. */
async function isDefault(machine: Machine, key: string, value: Spec): Promise<boolean> {
  const command = gsettings(machine, ['get', ...partsOf(key)], { GSETTINGS_BACKEND: 'memory' });
  return sameValue(parseVariant(await outputOf(machine, command)), value);
}

/** A default is not stored, so that a key which an undo takes back follows its schema again. */
export async function write(
  machine: Machine,
  writer: Writer,
  key: string,
  value: Spec,
): Promise<Attempt> {
  const type = await typeOf(machine, key);
  const text = formatVariant(value, type);
  if (text === undefined) {
    const message = `it takes a value of the type "${type}", and this is none`;
    const remedy = `\`gsettings get ${partsOf(key).join(' ')}\` shows one that is.`;
    return { status: 'failed', problem: { message, remedy }, untouched: true };
  }
  const holds = async (): Promise<boolean> => {
    const [now] = await read(machine, [key]);
    return !(now instanceof Error) && sameValue(now, value);
  };
  // An administrator may have given it another default.
  if (await isDefault(machine, key, value)) {
    await writer.run(gsettings(machine, ['reset', ...partsOf(key)]));
    if (await holds()) return { status: 'tried' };
  }
  const { failure, stderr } = await writer.run(gsettings(machine, ['set', ...partsOf(key), text]));
  const output = lastLines(stderr);
  if (failure) return { status: 'failed', problem: { message: failure, output } };
  // Where it cannot reach the store it exits 0, and sometimes before its warning is printed.
  if (await holds()) return { status: 'tried' };
  const remedy = "It needs the desktop's session bus. Run niwa in a terminal of that desktop.";
  return { status: 'failed', problem: { message: 'gsettings did not save it', output, remedy } };
}
