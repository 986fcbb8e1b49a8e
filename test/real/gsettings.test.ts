import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { hasTools } from '../support/real-tools.ts';
import { realProgram, World } from '../support/world.ts';

const KEYS = {
  flag: ['b', 'false'],
  size: ['u', '24', '<range min="1" max="99"/>'],
  scale: ['d', '1.0'],
  theme: ['s', "'plain'"],
  apps: ['as', "['a']"],
  sources: ['a(ss)', '[]'],
  table: ['a{ss}', '{}'],
};
const keys = Object.entries(KEYS).map(
  ([name, [type, value, more = '']]) =>
    `<key name="${name}" type="${type}"><default>${value}</default>${more}</key>`,
);
const SCHEMAS = `<schemalist>
  <enum id="t.clock"><value nick="12h" value="0"/><value nick="24h" value="1"/></enum>
  <schema id="t.top" path="/t/">${keys.join('')}<child name="inner" schema="t.inner"/>
    <key name="clock" enum="t.clock"><default>'12h'</default></key></schema>
  <schema id="t.inner" path="/t/inner/"><key name="flag" type="b"><default>true</default></key></schema>
  <schema id="t.any">${keys[3]}</schema>
</schemalist>`;

const PROGRAMS = ['gsettings', 'glib-compile-schemas', 'dconf', 'dbus-daemon'];
const isReal = process.platform === 'linux' && hasTools(...PROGRAMS);

const run = (world, program, ...args) =>
  execFileSync(`/usr/bin/${program}`, args, { env: world.env, encoding: 'utf8' });
const stored = (world) => run(world, 'dconf', 'dump', '/');

/** The real gsettings and dconf, with schemas, a store and a session bus of their own. */
async function desktop() {
  const world = new World({ platform: 'linux' });
  const [schemas, bus] = [`${world.folder}/schemas`, `unix:path=${world.folder}/bus`];
  world.write(`${schemas}/t.gschema.xml`, SCHEMAS);
  world.write(`${world.folder}/run/keep`, '');
  Object.assign(world.env, {
    GSETTINGS_SCHEMA_DIR: schemas,
    XDG_RUNTIME_DIR: `${world.folder}/run`,
    DBUS_SESSION_BUS_ADDRESS: bus,
    LC_ALL: 'C',
  });
  run(world, 'glib-compile-schemas', '--strict', schemas);
  world.program('/usr/bin/gsettings', 'exec /usr/bin/gsettings "$@"');
  const daemon = spawn(
    realProgram('dbus-daemon'),
    ['--session', '--print-address', `--address=${bus}`],
    { env: world.env, stdio: ['ignore', 'pipe', 'ignore'] },
  );
  onTestFinished(() => void daemon.kill());
  await once(daemon.stdout, 'data');
  return world;
}

test.runIf(isReal)(
  'each type is set, pulled back and undone, and a default is not stored',
  async () => {
    const world = await desktop();
    run(world, 'gsettings', 'set', 't.top', 'theme', `"é 'it' \\\\ \\u0001\\n😀"`);
    const before = stored(world);
    world.config(
      'niwa.gsettings("t.top", {',
      '  flag = true, size = 32, scale = 1.1, clock = "24h", apps = {},',
      `  theme = "-a'b\\"c\\\\d\\n\\t€ ", sources = { { "xkb", "us" }, { "xkb", "de" } },`,
      '})',
      'niwa.gsettings("t.any:/t/other/", { theme = "12" })',
    );
    world.apply('--verify');
    expect(stored(world).split('\n').filter(Boolean)).toEqual([
      '[t]',
      'apps=@as []',
      "clock='24h'",
      'flag=true',
      'scale=1.1000000000000001',
      'size=uint32 32',
      "sources=[('xkb', 'us'), ('xkb', 'de')]",
      `theme="-a'b\\"c\\\\d\\n\\t€ "`,
      '[t/other]',
      "theme='12'",
    ]);
    world.undo();
    expect(stored(world)).toBe(before);

    world.apply();
    run(world, 'gsettings', 'set', 't.top', 'sources', "[('ibus', 'mozc')]");
    run(world, 'gsettings', 'reset', 't.top', 'size');
    world.ok('pull', '--all');
    expect(world.read('@self/init.luau')).toMatch(/size = 24,.*\{ "ibus", "mozc" \}/s);
    expect(new Set(Object.values(world.states()))).toEqual(new Set(['in-sync']));
  },
);

test.runIf(isReal)('what cannot be set is never green, and nothing is written', async () => {
  const world = await desktop();
  world.config(
    'niwa.gsettings("t.top", { table = { "a" }, flga = true })',
    'niwa.gsettings("t.any", { theme = "a" })',
    'niwa.gsettings("t.missing", { flag = true })',
  );
  expect(world.states()).toEqual({
    'gsettings:t.top:table': 'unknown',
    'gsettings:t.top:flga': 'unknown',
    'gsettings:t.any:theme': 'unknown',
    'gsettings:t.missing:flag': 'skipped',
  });
  const failure = (fields) => {
    world.config(`niwa.gsettings("t.top", { ${fields} })`);
    const { code, stderr } = world.niwa('apply', '--yes');
    return code === 1 && stderr;
  };
  expect(failure('theme = 12')).toContain('of the type "s"');
  expect(failure('sources = { { "xkb" } }')).toContain('of the type "a(ss)"');
  expect(failure('size = 100')).toContain('outside of the valid range');
  world.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${world.folder}/no-bus`;
  expect(failure('flag = true')).toContain("desktop's session bus");
  expect(stored(world)).toBe('');
});

test.runIf(isReal)('an imported script stores what running it does', async () => {
  const [world, theirs] = [await desktop(), await desktop()];
  const script = `gsettings set t.top flag true
gsettings set t.top size 'uint32 30'
gsettings set t.top scale 1.25
gsettings set t.top clock 24h
gsettings set t.top theme "it's dark"
gsettings set t.top apps "['a.desktop', \\"b\\\\u00e9\\"]"
gsettings set t.top sources "[('xkb','us')]"
gsettings set t.inner flag false
`;
  world.write('~/gnome.sh', script);
  expect(world.json('import', world.path('~/gnome.sh')).notCarried).toEqual([]);
  world.apply('--dirty', '--verify');
  execFileSync('/bin/sh', ['-ec', script], { env: { ...theirs.env, PATH: '/usr/bin' } });
  expect(stored(world)).toBe(stored(theirs));
  expect(Object.keys(world.states())).toHaveLength(8);
});
