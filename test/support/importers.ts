const FOUND = import.meta.glob('../../packages/*/src/*/imports.ts', {
  eager: true,
  import: 'default',
});

/** A new importer of each kind that has one. */
export const importers = () => Object.values(FOUND).map((make) => make());
