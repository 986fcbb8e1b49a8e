import type { Importer } from '@niwa/kind/importing';

const MAKES =
  /^-e tell app(?:lication)? "System Events" to make (?:new )?login item (?:at end )?with properties \{([^{}]*)\}$/;

export default (): Importer => ({
  macOnly: true,
  commands: {
    osascript({ args, path }) {
      const [, properties = ''] = MAKES.exec(args.join(' ')) ?? [];
      const [, app] = /\bpath: ?"([^"\\]+)"\s*(,|$)/.exec(properties) ?? [];
      if (app === undefined) return undefined;
      const caveat = /hidden: ?true/.test(properties) ? 'it is carried without hidden' : undefined;
      return [{ topic: 'desktop', caveat, form: { call: 'login_item', args: [path(app)] } }];
    },
  },
});
