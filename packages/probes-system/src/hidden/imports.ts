import type { Importer } from '@niwa/kind/importing';

export default (): Importer => ({
  macOnly: true,
  commands: {
    chflags: ({ args: [flag, ...words], path }) =>
      flag === 'hidden' || flag === 'nohidden'
        ? words.map(path).map((each) => ({
            topic: 'desktop',
            key: `chflags ${each}`,
            form: { call: 'hidden', args: [each, flag === 'hidden'] },
          }))
        : undefined,
  },
});
