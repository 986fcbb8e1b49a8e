import type { Importer } from '@niwa/kind/importing';

export default (): Importer => ({
  macOnly: true,
  commands: {
    systemsetup({ args }) {
      const [, key, word] =
        /^(-setremotelogin) (on|off)$/.exec(
          args
            .filter((arg) => arg !== '-f')
            .join(' ')
            .toLowerCase(),
        ) ?? [];
      return key
        ? [{ topic: 'system', key, form: { call: 'remote_login', args: [word === 'on'] } }]
        : undefined;
    },
  },
});
