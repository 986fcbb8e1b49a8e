import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useReal } from '../support/real-installers.ts';
import { hasTools } from '../support/real-tools.ts';
import { sha256 } from '../support/upstream.ts';
import { World } from '../support/world.ts';

const PACKAGES = {
  library: '',
  app: 'Depends: library\n',
  rival: 'Conflicts: app\n',
  'g++': '',
  core: 'Priority: required\n',
};

/** The real apt and dpkg, with a root, a database and a repository of their own. They need no rights. */
function debian() {
  const world = new World({ platform: 'linux' });
  const [root, repo] = [world.env.NIWA_ROOT, `${world.folder}/debs`];
  for (const folder of [
    'etc/apt/apt.conf.d',
    'var/lib/apt/lists/partial',
    'var/cache/apt/archives/partial',
    'var/log/apt',
  ])
    fs.mkdirSync(`${root}/${folder}`, { recursive: true });
  world.write(`${root}/var/lib/dpkg/status`, '');
  world.write(`${root}/etc/apt/sources.list`, `deb [trusted=yes] file:${repo} ./\n`);
  const index = Object.entries(PACKAGES).map(([name, more]) => {
    const control = `Package: ${name}\nVersion: 1.0\nArchitecture: all\nMaintainer: none\nDescription: none\n${more}`;
    world.write(`${repo}/${name}/DEBIAN/control`, control);
    execFileSync('dpkg-deb', ['--build', `${repo}/${name}`], { stdio: 'ignore' });
    const deb = fs.readFileSync(`${repo}/${name}.deb`);
    return `${control}Filename: ./${name}.deb\nSize: ${deb.length}\nSHA256: ${sha256(deb)}\n`;
  });
  world.write(`${repo}/Packages`, index.join('\n'));

  const options = [
    `--root=${root}`,
    `--log=${root}/var/log/dpkg.log`,
    '--force-not-root',
    '--force-bad-path',
  ];
  world.write(
    `${world.folder}/apt.conf`,
    `Dir "${root}/"; Dir::State::status "${root}/var/lib/dpkg/status"; APT::Sandbox::User "root";
     DPkg::Options { ${options.map((each) => `"${each}";`).join(' ')} };`,
  );
  Object.assign(world.env, { APT_CONFIG: `${world.folder}/apt.conf`, USER: 'root' });
  useReal(world, 'apt-get');
  useReal(world, 'dpkg', { args: options.join(' ') });
  useReal(world, 'dpkg-query', { args: `--admindir=${root}/var/lib/dpkg` });
  world.program('sudo', 'shift; [ "$1" = -v ] || exec "$@"');
  return world;
}

const run = (world, program, ...args) =>
  execFileSync(program, args, { env: world.env, encoding: 'utf8' });
const installed = (world) =>
  run(world, 'dpkg-query', '-Wf', `\${db:Status-Abbrev}\${Package}\n`).trim().split('\n');

test.runIf(process.platform === 'linux' && hasTools('apt-get', 'dpkg', 'dpkg-deb', 'dpkg-query'))(
  'the real apt never takes another package away, and pull proposes only what was asked for',
  () => {
    const world = debian();
    world.config('niwa.apt.package { "app", "g++", "core" }');
    world.apply('--verify');
    const all = ['ii app', 'ii core', 'ii g++', 'ii library'];
    expect(installed(world)).toEqual(all);

    world.config('niwa.apt.package { "library", "app", "g++" }');
    world.apply();
    expect(world.niwa('add', 'apt', 'rival').stderr).toContain('remove is disabled');
    expect(world.niwa('add', 'apt', 'r.val').stderr).toContain('Unable to locate package');
    expect(world.niwa('add', 'apt', 'app-').stderr).toContain('a name such as');
    world.config();
    const refused = world.niwa('pull', '--remove', 'apt.package:library');
    expect([refused.code, refused.output]).toEqual([
      1,
      expect.stringContaining('app depends on library'),
    ]);
    expect(installed(world)).toEqual(all);

    world.ok('pull', '--remove', 'apt.package:library', 'apt.package:app', 'apt.package:g++');
    expect(installed(world)).toEqual(['ii core']);
    world.undo();
    expect(installed(world)).toEqual(all);

    // Only the first apply is left in the log, which has been rotated.
    const log = `${world.env.NIWA_ROOT}/var/log/apt/history.log`;
    const [first] = world.read(log).trim().split('\n\n');
    world.write(`${log}.2.gz`, gzipSync(first));
    for (const made of [log, world.state]) world.remove(made);
    expect(world.proposals()).toEqual(['apt.package:app', 'apt.package:g++']);
    world.env.USER = 'me';
    expect(world.proposals()).toEqual([]);
    world.write(log, `${first}\nRequested-By: me (1000)\n`);
    expect(world.proposals()).toEqual(['apt.package:app', 'apt.package:g++']);
  },
);
