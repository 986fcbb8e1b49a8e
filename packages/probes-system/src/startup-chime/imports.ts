import { type Importer, notCarried } from '@niwa/kind/importing';

export default (): Importer => ({
  macOnly: true,
  commands: {
    nvram({ args }) {
      if (args[0]?.startsWith('SystemAudioVolume='))
        notCarried('niwa.startup_chime sets another variable, StartupMute');
      const [, key, muted] = /^(StartupMute)=%0([01])$/.exec(args.join(' ')) ?? [];
      return key
        ? [{ topic: 'system', key, form: { call: 'startup_chime', args: [muted === '0'] } }]
        : undefined;
    },
  },
});
