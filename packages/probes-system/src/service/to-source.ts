import { type Claim, type Machine, type Suggestion, sameValue, type Value } from '@niwa/model';
import type { Job } from './call.ts';
import type { Installed } from './job-files.ts';
import { type Manager, usablePath } from './manager.ts';

function defined(job: Job): Job {
  return Object.fromEntries(Object.entries(job).filter(([, value]) => value !== undefined));
}

/** As a person would write it, so that it holds in another home folder too. */
export function portable(
  machine: Machine,
  { program, env = {}, directory, logs, ...rest }: Job,
): Job {
  const home = `${machine.paths.home}/`;
  const short = (word: string): string =>
    word.startsWith(home) ? `~/${word.slice(home.length)}` : word;
  const own = Object.entries(env)
    .filter(([name, value]) => name !== 'PATH' || value !== usablePath(machine))
    .map(([name, value]) => [name, short(value)]);
  return defined({
    program: program?.map(short),
    ...rest,
    env: own.length > 0 ? Object.fromEntries(own) : undefined,
    directory: directory && short(directory),
    logs: logs && short(logs),
  });
}

/** The line that comes to just what is there, with each field that still can as it was written. */
export function toSource(
  machine: Machine,
  manager: Manager,
  label: string,
  actual: Installed,
  declared: Claim<Job> | undefined,
): Suggestion {
  const context = usablePath(machine);
  const comesToActual = (spec: Job): boolean =>
    sameValue(manager.definition(label, { spec, context }), actual.definition);
  const refusal = { verb: 'edit', value: actual.bytes };
  let spec = portable(machine, manager.jobOf(actual.definition));
  if (!comesToActual(spec)) {
    const obstacle = `its ${manager.noun} was edited in a way that its line cannot say`;
    return { obstacle, refusal };
  }
  for (const [name, value] of Object.entries(declared?.spec ?? {})) {
    if (comesToActual({ ...spec, [name]: value })) spec = { ...spec, [name]: value };
  }
  const written: Readonly<Record<string, Value>> = declared?.spec ?? {};
  const without = Object.keys(written).filter((name) => !(name in spec));
  const changed = Object.entries(spec).filter(([name, value]) => !sameValue(value, written[name]));
  // The second is for a line in which something else is computed.
  const tables = [{ label, ...spec }, Object.fromEntries(changed)];
  return {
    rewrite: {
      forms: tables.map((fields) => ({ call: 'service', args: [], fields, without })),
      declares: new Map([[label, { spec }]]),
      notes: [`${manager.name} runs the job that it had until that is loaded again`],
    },
    refusal,
  };
}
