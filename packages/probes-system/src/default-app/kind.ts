import {
  defineCall,
  defineKind,
  type KindDefinition,
  refuse,
  type Surroundings,
  settingKind,
} from '@niwa/kind';
import { type Declaration, mergeResults } from '@niwa/model';
import * as z from 'zod';
import { handlersOf, sameApp, setHandler } from './launch-services.ts';

const NAME = 'default_app';
const OPENED = /^(\.[\w+-]+|[a-z][\w+.-]*)$/i;

/** Pull has to find the entry, which may be written as `.Rmd`. */
interface Written extends Declaration<string> {
  readonly spelling?: string;
}

const call = defineCall({
  name: NAME,
  doc: 'The app that opens each extension, type or scheme, by its bundle id: `{ [".md"] = "dev.zed.Zed", mailto = "com.apple.mail" }`.',
  parameters: () => ({
    apps: z
      .record(z.string(), z.string().regex(/^\w[\w.-]*$/, 'a bundle id such as "com.apple.Safari"'))
      .refine((table) => Object.keys(table).length > 0, 'a table of at least one type = app'),
  }),
  invoke(scope, { apps }) {
    const results = Object.entries(apps).map(([key, spec]) => {
      const declaration: Written = { kind: NAME, key, spec, spelling: key };
      if (OPENED.test(key)) return scope.declare(declaration);
      const remedy =
        'Write one extension as ".md", a type as "public.json", or a scheme as "mailto".';
      return refuse({ message: `an app cannot be chosen for "${key}"`, remedy, mark: key });
    });
    return { result: mergeResults(results) };
  },
});

export default function defaultApp({ machine }: Surroundings): KindDefinition {
  const base = settingKind<string>({
    name: NAME,
    platforms: ['darwin'],
    topic: 'The desktop',
    calls: [call],
    imports: () => import('./imports.ts'),
    spec: z.string(),
    dialog: { on: 'write', notice: 'macOS may ask you to confirm a change of default app.' },
    identity: { normalise: (key) => key.toLowerCase() },
    read: (keys) => handlersOf(machine, keys),
    write: async (key, app, tools) =>
      app === undefined
        ? { status: 'needless', note: 'macOS has no way to go back to no app' }
        : setHandler(machine, tools, key, app),
    same: sameApp,
  });

  return defineKind<string>({
    ...base,
    pull: {
      async toSource({ key, actual, declared }) {
        if (!actual) return undefined;
        const written: Written | undefined = declared;
        const fields = { [written?.spelling ?? key]: actual.spec };
        const forms = [{ call: NAME, args: [], fields, shared: true }];
        const refusal = { verb: 'edit', value: actual.spec };
        return { rewrite: { forms, declares: new Map([[key, actual]]) }, refusal };
      },
    },
  });
}
