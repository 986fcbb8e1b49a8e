import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { hasTools } from '../support/real-tools.ts';
import { plant } from '../support/trees.ts';
import { realProgram, World } from '../support/world.ts';

const CONFIG = '~/.config/chezmoi/chezmoi.toml';

const TEMPLATE = `{{- $id := .chezmoi.os -}}
{{- if hasKey .chezmoi.osRelease "id" }}{{ $id = printf "%s-%s" .chezmoi.os .chezmoi.osRelease.id }}{{ end -}}
{{- if env "NOT_SET" }}{{ writeToStdout "hello" }}{{ end -}}
umask = 0o022
[data]
id = {{ $id | quote }}
mac = {{ eq .chezmoi.os "darwin" }}
laptop = {{ has .chezmoi.hostname (list "air" "pro") }}
email = {{ promptStringOnce . "email" "email" | quote }}
[data.paths]
fonts = "{{ .chezmoi.homeDir }}/{{ if eq .chezmoi.os "darwin" }}Library/Fonts{{ else }}.fonts{{ end }}"
`;

const stored = (world, more = {}) =>
  Object.entries({
    id: 'darwin',
    mac: true,
    laptop: true,
    email: 'a@b.example',
    'paths.fonts': `${world.home}/Library/Fonts`,
    ...more,
  }).reduce((text, [key, value]) => `${text}${key} = ${JSON.stringify(value)}\n`, '[data]\n');

function air(more?) {
  const world = new World();
  world.faults({ name: 'air' });
  world.write(CONFIG, stored(world, more));
  return world;
}

function linux(mac, release) {
  const world = new World({ platform: 'linux' });
  fs.cpSync(mac.repo, world.repo, { recursive: true });
  world.write(`${world.etc}/os-release`, release);
  return world;
}

test.runIf(hasTools('chezmoi') && process.platform === 'linux')(
  'what is imported on a Mac gives on Linux what chezmoi makes there of the same tree',
  () => {
    const mac = air();
    const tree = plant(mac, {
      '.chezmoi.toml.tmpl': TEMPLATE,
      '.chezmoiignore': '{{ if .mac }}.linux{{ else }}.mac{{ end }}',
      dot_mac: 'm',
      dot_linux: 'l',
      'dot_all.tmpl': `{{ .id }} {{ .id | quote }} {{ .mac }} {{ .laptop | ternary "battery" "mains" }} {{ .email }}
{{ if eq .id "linux-debian" "linux-ubuntu" }}apt{{ else if ne .id "darwin" }}other{{ else }}brew{{ end }}
{{ if and (not .mac) (eq .chezmoi.osRelease.id "no-such") }}never{{ end }}{{ get .chezmoi.osRelease "id" }}
{{ hasPrefix "linux" .id }} {{ hasPrefix "linux-de" .id }} {{ contains "x-deb" .id }} {{ contains "bia" .id }} {{ contains "arch" .id }}
{{ $git := lookPath "git" }}{{ if $git }}git{{ end }}[{{ lookPath "no-such" }}] {{ lookPath "no-such" | default "none" }}
`,
      'dot_paths.tmpl': '{{ .paths.fonts }} {{ lookPath "git" | quote }}',
    });
    expect(mac.json('import', tree).notCarried).toEqual([]);
    const ours = linux(mac, fs.readFileSync('/etc/os-release'));
    mac.apply('--dirty', '--verify');
    expect([mac.read('~/.all'), mac.has('~/.mac'), mac.has('~/.linux')]).toEqual([
      'darwin "darwin" true battery a@b.example\nbrew\n\nfalse false false false false\ngit[] none\n',
      true,
      false,
    ]);

    const theirs = new World({ platform: 'linux' });
    const flags = ['--source', tree, '--persistent-state', `${theirs.folder}/state`];
    execFileSync(
      realProgram('chezmoi'),
      ['init', '--apply', '--promptString', 'email=a@b.example', ...flags],
      { env: theirs.env },
    );
    ours.apply('--dirty', '--verify');
    const made = (world) =>
      ['all', 'paths', 'mac', 'linux'].map(
        (name) => world.has(`~/.${name}`) && world.read(`~/.${name}`).replaceAll(world.folder, ''),
      );
    expect(made(ours)).toEqual(made(theirs));
    expect(ours.read('~/.paths')).toBe(`${ours.home}/.fonts "${ours.env.PATH}/git"`);
  },
);

test("lines for another distribution are carried under a test of it, with this machine's answers", () => {
  const mac = air();
  const tree = plant(mac, {
    '.chezmoi.toml.tmpl': TEMPLATE,
    'run_once_a.sh.tmpl': `#!/bin/sh
{{ if eq .id "linux-pop" "linux-ubuntu" }}apt-get install -y aa{{ end }}
{{ if and (eq .id "linux-ubuntu") .email }}apt-get install -y bb{{ end }}
{{ if eq .id "windows" }}choco install c{{ end }}
{{ $email := .email }}{{ if not $email }}
apt-get install -y dd
{{ end }}{{ if hasKey .chezmoi.osRelease "idLike" }}
apt-get install -y ee
{{ end }}`,
  });
  expect(mac.json('import', tree).notCarried.map(({ line, reason }) => [line, reason])).toEqual([
    [6, "it is off with this machine's data"],
    [8, expect.stringContaining('more of .chezmoi.osRelease than its id')],
  ]);
  expect(mac.read('@self/modules/cli.luau').match(/^if .*/gm)).toEqual([
    'if niwa.machine.distro == "pop" or niwa.machine.distro == "ubuntu" then',
    'if niwa.machine.distro == "ubuntu" then',
  ]);
  expect(
    ['ubuntu', 'pop', 'debian'].map((id) => Object.keys(linux(mac, `ID=${id}`).states())),
  ).toEqual([['apt.package:aa', 'apt.package:bb'], ['apt.package:aa'], []]);
});

const byMac = (yes, no = '') => `{{ if eq .chezmoi.os "darwin" }}${yes}{{ else }}${no}{{ end }}`;

test.each([
  ['was changed by hand', 'mine', `id = ${byMac('"darwin"', '"linux"')}`],
  ['is an answer', 'darwin', 'id = {{ promptString "id" | quote }}'],
  [
    'is an earlier answer',
    'darwin',
    'id = {{ if hasKey . "id" }}{{ quote .id }}{{ else }}{{ promptString "id" | quote }}{{ end }}',
  ],
  ['comes from a program', 'darwin', 'id = {{ output "uname" | quote }}'],
  ['only some machines have', 'darwin', byMac('id = "darwin"')],
  ['is a number', 14, `id = ${byMac('14', '11')}`],
  ['starts with what is unknown', 'a', `id = ${byMac('"a"', '"""\n{{ env "USER" }} b"""')}`],
  [
    'has lines that are in doubt',
    'a',
    `id = ${byMac('"a"', '"""\nb\n{{ if env "USER" }}c\n{{ end }}"""')}`,
  ],
  ['has a template that is broken', 'darwin', '[\n{{ if }}'],
])('a datum that %s keeps its value here on every machine, and says so', (_, id, line) => {
  const mac = air();
  mac.write(CONFIG, `[data]\nid = ${JSON.stringify(id)}`);
  const tree = plant(mac, { '.chezmoi.toml.tmpl': `[data]\n${line}`, 'dot_a.tmpl': '{{ .id }}' });
  expect(mac.json('import', tree).caveats).toMatchObject([
    { reason: "it is carried with this machine's .id for every machine" },
  ]);
  expect(mac.json('import', tree).files).toEqual([]);
  const other = linux(mac, 'ID=pop');
  other.apply('--dirty');
  expect(other.read('~/.a')).toBe(String(id));
});

test('a text that only happens to hold the home folder stays as it is', () => {
  const mac = air();
  const data = `[data]\nremote = "nas:${mac.home}/backup"`;
  mac.write(CONFIG, data);
  const tree = plant(mac, { '.chezmoi.toml.tmpl': data, 'dot_a.tmpl': '{{ .remote }}' });
  expect(mac.json('import', tree).caveats).toEqual([]);
  const other = linux(mac, 'ID=pop');
  other.apply('--dirty');
  expect(other.read('~/.a')).toBe(`nas:${mac.home}/backup`);
});

test.each([
  ['or (and .mac "pbcopy") "xclip"', 'xpbcopy', "this machine's data"],
  ['.id | upper', 'xDARWIN', "this machine's data"],
  ['and (get .chezmoi.osRelease "id") ""', 'as it stands', 'as it stands'],
  ['or (lookPath "nvim") "vi"', 'as it stands', 'as it stands'],
])('`%s` cannot vary, so it is carried as %j', (action, text, words) => {
  const mac = air();
  mac.write('~/.a', 'as it stands');
  const tree = plant(mac, { '.chezmoi.toml.tmpl': TEMPLATE, 'dot_a.tmpl': `x{{ ${action} }}` });
  expect(mac.json('import', tree).caveats).toContainEqual(
    expect.objectContaining({ file: `${tree}/dot_a.tmpl`, reason: expect.stringContaining(words) }),
  );
  expect(mac.read('@self/files/a')).toBe(text);
});

test.each([
  ['darwin', 'darwin', ['brew.formula:jq']],
  ['linux', 'linux-pop', ['apt.package:git', 'apt.package:zsh']],
])('a script that looks its data up is whole on the %s that imports it', (platform, id, keys) => {
  const world = new World({ platform });
  world.write(`${world.etc}/os-release`, 'ID=pop');
  world.write(CONFIG, `[data]\nid = "${id}"`);
  const tree = plant(world, {
    '.chezmoi.toml.tmpl': TEMPLATE,
    '.chezmoidata.yaml': 'run: { darwin: [brew install jq], linux-pop: [apt install git] }',
    'run_once_a.sh.tmpl': `#!/bin/sh
{{ range index .run .id }}
{{ . }}
{{ end }}{{ if hasPrefix "linux" .id }}apt install zsh{{ end }}`,
  });
  const { notCarried } = world.json('import', tree);
  // That line is listed for the distributions that the data does not name.
  expect(new Set(notCarried.map(({ line }) => line))).toEqual(new Set([3]));
  expect(Object.keys(world.states()).sort()).toEqual(keys);
});

test('a datum that is named like a secret stays out of the repo, although it varies', () => {
  const mac = air({ token: 'one' });
  const tree = plant(mac, {
    '.chezmoi.yaml.tmpl':
      'data:\n  token: {{ if eq .chezmoi.os "darwin" }}one{{ else }}two{{ end }}',
    'dot_a.tmpl': '{{ .token }}',
    dot_b: 'b',
  });
  expect(mac.json('import', tree).notCarried).toMatchObject([
    { reason: expect.stringContaining('.token may be a secret') },
  ]);
});

test('a second import does not carry a line for other machines that the first found to contradict', () => {
  const mac = air();
  const on = (value) =>
    `#!/bin/sh\n{{ if not .mac }}gsettings set a.b c ${value}{{ end }}\nbrew install jq\n`;
  const tree = plant(mac, {
    '.chezmoi.toml.tmpl': TEMPLATE,
    'run_once_a.sh.tmpl': on(1),
    'run_once_b.sh.tmpl': on(2),
  });
  const first = mac.json('import', tree);
  expect(first.notCarried).toMatchObject([{ reason: expect.stringContaining('contradicts') }]);
  expect(mac.json('import', tree)).toMatchObject({ files: [], notCarried: first.notCarried });
});
