// The script really runs, against as much of Launch Services as it may use.
import vm from 'node:vm';
import { Exit, recall, remember, say } from '../../../../test/stand-ins/state.ts';

const APPS = [
  'com.apple.textedit',
  'com.apple.safari',
  'dev.zed.zed',
  'org.mozilla.firefox',
  'org.vim.macvim',
];
const TYPES = { md: 'net.daringfireball.markdown', toml: 'public.toml' };
const USUAL = {
  [TYPES.md]: 'com.apple.TextEdit',
  http: 'com.apple.Safari',
  https: 'com.apple.Safari',
};

const handlers = () => ({ ...USUAL, ...recall('handlers') });
const keep = (more) => remember('handlers', (all) => ({ ...all, ...more }));

/** The person answers the browser's dialog only after it has been looked at once. */
function get({ string }) {
  const { asking, [string]: id } = handlers();
  if (asking) keep({ asking: undefined, http: asking, https: asking });
  return { ref: id };
}

function set({ string: key }, { string: app }) {
  if (key === 'https') return -54;
  if (key.startsWith('dyn.')) return -50;
  keep({ [key === 'http' ? 'asking' : key]: app.toLowerCase() });
  return 0;
}

const $ = Object.assign((string) => ({ string }), {
  UTTypeCreatePreferredIdentifierForTag: (_, { string }) => ({
    ref: TYPES[string] ?? 'dyn.ah62d4',
  }),
  LSCopyDefaultHandlerForURLScheme: get,
  LSCopyDefaultRoleHandlerForContentType: get,
  LSSetDefaultHandlerForURLScheme: set,
  LSSetDefaultRoleHandlerForContentType: (type, _roles, app) => set(type, app),
  NSWorkspace: {
    sharedWorkspace: {
      URLForApplicationWithBundleIdentifier: (id) => ({
        isNil: () => !APPS.includes(id.toLowerCase()),
      }),
    },
  },
});

/** A reference is no object until it is cast, and no text until it is unwrapped. */
const ObjC = {
  import() {},
  castRefToObject: ({ ref }) => ({ string: ref }),
  unwrap: ({ string }) => string,
};

function javaScript([, , , script, ...argv]) {
  try {
    const result = vm.runInNewContext(`${script}\nrun(argv)`, { $, ObjC, argv });
    if (result !== undefined) say(result);
  } catch (error) {
    throw new Exit(1, `execution error: Error: ${error} (-2700)`);
  }
}

export default { 'osascript -l JavaScript': javaScript };
