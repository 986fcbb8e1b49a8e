import {
  brings,
  defineCall,
  defineKind,
  eachPackage,
  type KindDefinition,
  type Member,
  packageShapes,
  type Surroundings,
  setKind,
} from '@niwa/kind';
import * as z from 'zod';
import { install, remove } from './changes.ts';
import { listPackages, type Package, type Spec, spec } from './dpkg.ts';
import { askedFor } from './history.ts';

const NAME = 'apt.package';

// To apt, a name that ends in a hyphen is one to remove.
const name = z
  .string()
  .regex(/^[a-z\d][a-z\d+.-]*[a-z\d+](:[a-z\d]+)?$/, 'a name such as "jq" or "libc6:i386"');

const call = defineCall({
  name: NAME,
  doc: 'Packages of Debian or Ubuntu, in the same three shapes as a formula. On a Mac they are skipped.',
  parameters: () => ({
    what: packageShapes(name, z.strictObject({ name, optional: z.boolean().optional() })),
  }),
  returns: 'Result & { Result }',
  invoke: (scope, { what }) =>
    eachPackage(what, ({ name: key, optional }) =>
      scope.declare({ kind: NAME, key, spec: {}, optional, privileged: true }),
    ),
});

export default function aptPackages({ machine }: Surroundings): KindDefinition {
  const set = setKind<Spec, Package>({
    name: NAME,
    platforms: ['linux'],
    spec,
    topic: 'apt',
    calls: [call],
    imports: () => import('./imports.ts'),
    word: 'apt',
    module: 'cli',
    mayPrompt: true,
    needs: {
      program: 'dpkg-query',
      message: 'this Linux has no dpkg',
      remedy: 'Put its line inside `if niwa.command("apt-get") then`.',
    },
    async list(keys) {
      if (keys) return listPackages(machine);
      const asked = await askedFor(machine);
      const packages = asked.size > 0 ? await listPackages(machine) : undefined;
      return new Map([...(packages ?? [])].filter(([key, { base }]) => asked.has(key) && !base));
    },
    nonAtomic: true,
    add: install,
    remove,
    form: (item) => ({ call: NAME, args: [], item }),
  });
  return defineKind<Spec, Package>({
    ...set,
    write: {
      ...set.write,
      provides: ({ key }, program) => brings(key, program),
      removable: (_key, { base, held }) => !base && !held,
    },
    show: {
      describe: ({ version }: Member<Spec>) => ['installed', version].filter(Boolean).join(', '),
      summarise: () => 'install',
    },
  });
}
