// What uv and pipx have in common: a virtual environment for each tool, named after its package.
import { type Machine, problemOf } from '@niwa/model';
import * as z from 'zod';
import type { Installer, Order, Tool } from '../language/installer.ts';

export const normalise = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

export const PYTHON_PACKAGES: Pick<Installer, 'names' | 'versions' | 'normalise'> = {
  names: z.string().regex(/^[a-z\d]([\w.-]*[a-z\d])?$/i, 'a name such as "ruff"'),
  versions: z
    .string()
    .regex(
      /^(\d+!)?\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?(\.dev\d+)?(\+[a-z\d.]+)?$/,
      'an exact version such as "1.2.3"',
    ),
  normalise,
};

export function requirement({ name, version, recipe: { extras = [] } }: Order<Tool>): string {
  return `${name}${extras.length > 0 ? `[${extras}]` : ''}${version ? `==${version}` : ''}`;
}

/** Each environment in a folder. One that is damaged, or has lost its Python, spoils no other. */
export function environmentsIn<T extends Tool>(
  { files }: Machine,
  folder: string,
  repair: (name: string) => string,
  read: (environment: string, name: string) => T | undefined,
): Map<string, T | Tool> {
  const tools = new Map<string, T | Tool>();
  for (const { name } of files.list(folder).filter(({ type }) => type !== 'file')) {
    try {
      const tool = read(`${folder}/${name}`, name);
      if (!tool) continue;
      const hasPython = files.follow(`${folder}/${name}/bin/python`);
      const flaw = hasPython ? tool.flaw : 'the Python that it was installed with is gone';
      tools.set(name, { ...tool, flaw, inactive: flaw !== undefined });
    } catch (error) {
      const broken = { message: problemOf(error).message, remedy: `Run \`${repair(name)}\`.` };
      tools.set(name, { spec: {}, version: '', broken });
    }
  }
  return tools;
}
