import type { Importer } from '@niwa/kind/importing';

const INSTALLER =
  /^https:\/\/(raw\.githubusercontent\.com\/Homebrew\/install|github\.com\/Homebrew\/install\/raw)\/(HEAD|main|master)\/install(\.sh)?$/i;

export default (): Importer => ({
  installer: (url) =>
    INSTALLER.test(url)
      ? [
          {
            topic: 'base',
            brings: ['brew', '/opt/homebrew', '/home/linuxbrew/.linuxbrew'],
            form: { call: 'homebrew', args: [] },
          },
        ]
      : undefined,
});
