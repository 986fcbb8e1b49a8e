import { readText } from '@niwa/files';
import { LOCK_FILE, pinName, readLock } from '@niwa/kind';
import { below, type Diagnostic, type Machine, type Resource } from '@niwa/model';
import type { App } from '../app.ts';
import type { Host } from './hosts.ts';
import { asEachHost, asItStands, type Trial } from './trial.ts';

interface Pin {
  readonly table: string;
  readonly name: string;
}

function allPins({ definitions, machine }: App): Pin[] {
  const lock = readLock(machine);
  return [...definitions.values()].flatMap(({ pin }) =>
    pin ? Object.keys(lock[pin.table] ?? {}).map((name) => ({ table: pin.table, name })) : [],
  );
}

/** The same machine, on which `niwa.command` and `niwa.exists` find all that they ask for. */
function furnished({ machine, script }: App): Machine {
  const { files, paths } = machine;
  const aFile = files.follow(`${paths.config}/${script.entry()}`);
  const isNiwas = (path: string): boolean =>
    [paths.config, paths.modules].some((folder) => below(folder, path) !== undefined);
  return {
    ...machine,
    findProgram: (name) => name,
    files: {
      ...files,
      follow: (path) => files.follow(path) ?? (isNiwas(path) ? undefined : aFile),
    },
  };
}

function without(pins: readonly Pin[], { definitions }: App, users: readonly Resource[]): Pin[] {
  const id = (table: string | undefined, name: string): string => `${table} ${name.toLowerCase()}`;
  const used = new Set(
    users.flatMap(({ winner }) => {
      const definition = definitions.get(winner.kind);
      const name = pinName(definition, winner);
      return name === undefined ? [] : id(definition?.pin?.table, name);
    }),
  );
  return pins.filter(({ table, name }) => !used.has(id(table, name)));
}

/** Those of the pins that no trial uses, even were its machine to have what this one lacks. */
async function unusedBy(trials: readonly Trial[], pins: readonly Pin[]): Promise<readonly Pin[]> {
  let unused = trials.reduce((left, { app, everything }) => without(left, app, everything), pins);
  for (const { app } of trials) {
    if (unused.length === 0) break;
    // A mistake there counts for nothing: no real machine need be so.
    const { everything } = await asItStands(app.on(furnished(app)));
    unused = without(unused, app, everything);
  }
  return unused;
}

function unusedPinError({ files, paths }: Machine, { table, name }: Pin): Diagnostic {
  const lines = readText(files, `${paths.config}/${LOCK_FILE}`)?.split('\n') ?? [];
  const bare = (text: string): string => text.replace(/["'\s]/g, '');
  const at = lines.findIndex((line) => bare(line).startsWith(bare(`[${table}.${name}]`)));
  return {
    message: `${LOCK_FILE} pins ${name}, which no host declares`,
    remedy: `Delete its tables from ${LOCK_FILE}.`,
    location: at < 0 ? undefined : { file: LOCK_FILE, line: at + 1 },
  };
}

/** The lock is every machine's, so the `others` are asked about any pin that the trials do not use. */
export async function unusedPins(
  app: App,
  trials: readonly Trial[],
  others: readonly Host[],
): Promise<Diagnostic[]> {
  // What did not load may be what uses a pin, and has failed the check already.
  if (!trials.every(({ whole }) => whole)) return [];
  const spare = await unusedBy(trials, allPins(app));
  const more = spare.length > 0 ? await asEachHost(app, others, false) : [];
  const unheard = more.find(({ whole }) => !whole)?.host;
  return (await unusedBy(more, spare)).map((pin) =>
    unheard
      ? {
          message: `the pin of ${pin.name} may be unused: the config does not load whole as ${unheard.name}`,
          remedy: 'Run `niwa check --all-hosts --locked` to see why.',
        }
      : unusedPinError(app.machine, pin),
  );
}
