import { ensureFolder } from '@niwa/files';
import type { KindDefinition, Surroundings } from '@niwa/kind';
import { parentOf } from '@niwa/model';
import * as z from 'zod';
import { askEach } from '../language/installer.ts';
import { languageTool } from '../language/language-tool.ts';
import { semanticVersion } from '../versions/spec.ts';
import { cargoHome, installRoot, listCrates } from './installs.ts';

export default function crates({ machine }: Surroundings): KindDefinition {
  // cargo would take a bare `install.root` from the folder that it is started in.
  const root = async (): Promise<string> => `--root=${await installRoot(machine)}`;
  return languageTool(machine, {
    name: 'cargo.crate',
    doc: 'Programs from crates.io, as `cargo install --locked` builds them, in the same shapes.',
    program: 'cargo',
    imports: () => import('./imports.ts'),
    formula: 'rust',
    homes: () => [`${cargoHome(machine)}/bin`],
    names: z.string().regex(/^\w[\w-]*$/, 'a name such as "ripgrep"'),
    versions: semanticVersion,
    bin: async () => `${await installRoot(machine)}/bin`,
    list: () => listCrates(machine),
    async install({ name, version, recipe: { flags = [] } }, run) {
      const crate = version ? `${name}@${version.replace(/^v/, '')}` : name;
      return run(['install', '--locked', await root(), ...flags, '--', crate]);
    },
    async uninstall(name, run, { writer }) {
      // cargo refuses to uninstall a crate that has lost a program.
      for (const program of (await listCrates(machine)).get(name)?.programs ?? []) {
        if (machine.files.follow(program)) continue;
        ensureFolder(machine.files, writer.files, parentOf(program), 0o755);
        writer.files.remove(program);
        writer.files.create(program, '', 0o644);
      }
      return run(['uninstall', await root(), '--', name]);
    },
    // Unless the registry is named, it refuses to ask a mirror.
    latest: (installed, ask) =>
      askEach(installed, /^version: (\S+)/m, (name) =>
        ask(['info', '--color=never', '--registry=crates-io', '--', name]),
      ),
  });
}
