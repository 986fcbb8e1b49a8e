import type { Importer } from '@niwa/kind/importing';

export default (): Importer => ({
  macOnly: true,
  commands: {
    systemsetup: ({ args: [verb, zone, other] }) =>
      verb === '-settimezone' && zone !== undefined && other === undefined
        ? [{ topic: 'system', key: verb, form: { call: 'timezone', args: [zone] } }]
        : undefined,
  },
});
