import { type Importer, type Line, notCarried } from '@niwa/kind/importing';

export default function importer(): Importer {
  const ids = new Map<string, number>();
  /** The apps share one table, in which two of one name would be one. */
  const lineFor = (name: string, id: number): Line => {
    if (!ids.has(name)) ids.set(name, id);
    const fields = { [ids.get(name) === id ? name : `${name} ${id}`]: id };
    return { topic: 'apps', form: { call: 'mas.app', args: [], fields, shared: true } };
  };
  return {
    macOnly: true,
    commands: {
      mas: ({ args: [verb, ...words] }) =>
        verb === 'install' && words.length > 0 && words.every((id) => /^\d{1,15}$/.test(id))
          ? words.map((id) => lineFor(id, Number(id)))
          : undefined,
    },
    entries: {
      mas: {
        macOnly: true,
        read: ({ name, options }) => ({
          lines: [lineFor(name, Number(options.id) || notCarried('it gives no id'))],
          known: ['id'],
        }),
      },
    },
  };
}
