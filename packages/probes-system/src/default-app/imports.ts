import { type Importer, notCarried } from '@niwa/kind/importing';

export default (): Importer => ({
  macOnly: true,
  commands: {
    duti({ args: [flag, app, what, role] }) {
      if (flag !== '-s' || app === undefined || what === undefined) return undefined;
      if (role !== undefined && role !== 'all')
        notCarried(`niwa sets every role, and not ${role} alone`);
      // With no role it is a scheme. With one, a word that has no dot is an extension.
      const name = role === undefined || what.includes('.') ? what : `.${what}`;
      const form = { call: 'default_app', args: [], fields: { [name]: app }, shared: true };
      return [{ topic: 'desktop', key: `duti ${name.toLowerCase()}`, form }];
    },
  },
});
