import { defineKind, type KindDefinition, packageCall, packageShapes, setKind } from '@niwa/kind';
import { type Attempt, actualOf, type Machine } from '@niwa/model';
import * as z from 'zod';
import { withVersions } from '../versions/with-versions.ts';
import { type Installer, type Spec, spec, type Tool } from './installer.ts';
import { Toolbox } from './toolbox.ts';
import { toolUpgrades } from './upgrade.ts';

const UNTRIED: Attempt = { status: 'untried' };

function optionsOf(tool: Tool | undefined): string[] {
  return Object.values(tool?.spec.recipe ?? {}).flat();
}

/** The kind whose members are the tools that one installer has installed. */
export function languageTool<T extends Tool>(
  machine: Machine,
  installer: Installer<T>,
): KindDefinition {
  const { name, doc, program, names, versions, normalise } = installer;
  const toolbox = new Toolbox(machine, installer);
  const table = z.strictObject({
    name: names,
    version: versions.optional(),
    optional: z.boolean().optional(),
  });

  const set = setKind<Spec, T>({
    name,
    spec,
    topic: 'Languages and editors',
    calls: [packageCall({ name, kind: name, doc }, packageShapes(names, table))],
    imports: installer.imports,
    identity: { normalise },
    word: program,
    module: 'dev',
    needs: { program, ...toolbox.missing },
    // Each is a download or a build of its own, so a batch would save nothing.
    batchSize: 1,
    // cargo and go build elsewhere and then rename. An environment is filled where it stands.
    nonAtomic: installer.environment !== undefined,
    upgrade: toolUpgrades(toolbox),
    list: () => toolbox.list(),
    async add([addition], tools) {
      if (!addition) return UNTRIED;
      const { key, spec: { version: asked, recipe } = {}, version: removed, unfinished } = addition;
      const install = (version?: string): Promise<Attempt> =>
        toolbox.install({ name: key, version, pinned: !!asked, recipe, afresh: unfinished }, tools);
      if (asked || !removed) return install(asked);
      // The version that was removed may have been withdrawn since, and its line took any.
      return install(removed).catch((error: unknown) =>
        tools.signal?.aborted ? Promise.reject(error) : install(),
      );
    },
    remove: async ([key], tools) => (key ? toolbox.uninstall(key, tools) : UNTRIED),
    form: (item) => ({ call: name, args: [], item }),
  });
  const base = withVersions(set, name);

  return defineKind<Spec, T>({
    ...base,
    read: {
      ...base.read,
      observe: async (lookups, options) =>
        (await base.read.observe(lookups, options)).map((observation, index) => {
          const actual = actualOf(observation);
          // Only after a step of niwa's that was cut short is a damaged one niwa's to replace.
          if (actual?.broken && !lookups[index]?.unfinished)
            return { status: 'unknown', problem: actual.broken };
          return actual?.version === '' ? { status: 'absent' } : observation;
        }),
    },
    write: {
      ...base.write,
      provides: ({ key }, wanted) => key.split('/').at(-1) === wanted,
      removable: (_key, { foreign }) => !foreign,
    },
    pull: {
      ...base.pull,
      async enumerate(all) {
        const sightings = await base.pull.enumerate(all);
        return sightings.flatMap((each) => {
          if (each.actual?.foreign || each.actual?.broken || each.actual?.inactive) return [];
          // A new config is written without a question, so one with options is left for pull to ask about.
          return optionsOf(each.actual).length > 0 ? { ...each, module: undefined } : each;
        });
      },
      async toSource(found, acknowledged) {
        const suggestion = await base.pull.toSource(found, acknowledged);
        const options = optionsOf(found.actual);
        if (!suggestion || found.declared || options.length === 0) return suggestion;
        return {
          ...suggestion,
          caution: `it was installed with ${options.join(' ')}, which its line will not say`,
        };
      },
    },
  });
}
