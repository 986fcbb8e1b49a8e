import { isDeepStrictEqual } from 'node:util';
import { formatPlist } from '@niwa/plist';
import fc from 'fast-check';

/** Pull looks over the first by itself. An app's domain needs `capture`. */
const [SYSTEM, APP] = ['com.apple.finder', 'org.example.Windows'];

const scalar = fc.constantFrom(true, false, 3, -40, '', '12', 'a & <b>', 'é\n');
const shortcut = fc.record(
  { keyCode: fc.constantFrom(4, 123), modifierFlags: fc.constantFrom(256, 786432) },
  { noNullPrototype: true },
);
const nested = fc.record(
  { enabled: scalar, 64: shortcut, 'a.b/c': shortcut, columns: fc.array(scalar, { maxLength: 2 }) },
  { requiredKeys: [], noNullPrototype: true },
);

/** A key keeps its sort of value, so that most changes are to one entry of a dictionary. */
const keys = fc.record(
  {
    Greeting: scalar,
    Scale: fc.constantFrom(0.5, 1.25),
    LeftHalf: shortcut,
    Layout: nested,
    Order: fc.array(shortcut, { maxLength: 2 }),
  },
  { requiredKeys: ['LeftHalf'], noNullPrototype: true },
);
const stages = fc.record({ shipped: keys, before: keys, after: keys });

function capture(owner, values) {
  const plist = formatPlist({ ...owner.world.preferences.read(APP), ...values });
  owner.run('capture', '--all', '--', 'defaults', 'write', APP, plist);
}

/** Each entry of `Layout` is a setting of its own. Any other value is one setting, which must travel whole. */
function settingsIn({ Layout = {}, ...others }) {
  const entries = Object.entries(Layout).map(([name, value]) => [`Layout ${name}`, value]);
  return { ...others, ...Object.fromEntries(entries) };
}

/** The settings that the person has changed. The next Mac's apps bring their own values for the others. */
function changedSettings({ shipped, before, after }, stage) {
  const history = [shipped, { ...shipped, ...before }, { ...shipped, ...before, ...after }];
  const [first, ...later] = history.slice(0, stage === 'after' ? 3 : 2).map(settingsIn);
  return Object.keys(Object.assign({}, first, ...later)).filter((name) =>
    later.some((each) => !isDeepStrictEqual(each[name], first[name])),
  );
}

export const preferences = {
  arbitrary: fc.record({ [SYSTEM]: stages, [APP]: stages }),

  beforeInit({ world }, given) {
    for (const [domain, { shipped }] of Object.entries(given)) world.set(domain, shipped);
  },

  takeIn(owner, given) {
    owner.world.set(SYSTEM, given[SYSTEM].before);
    capture(owner, given[APP].before);
  },

  change(owner, given) {
    owner.world.set(SYSTEM, given[SYSTEM].after);
    capture(owner, given[APP].after);
  },

  read: (world, given, stage) =>
    Object.fromEntries(
      Object.entries(given).flatMap(([domain, each]) =>
        changedSettings(each, stage).map((key) => [
          `${domain} ${key}`,
          settingsIn(world.preferences.read(domain))[key],
        ]),
      ),
    ),
};
