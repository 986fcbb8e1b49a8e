import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { hasTools } from '../support/real-tools.ts';
import { generatedIgnoreTree, MARKERS, picker, plant } from '../support/trees.ts';
import { realProgram, World } from '../support/world.ts';

const flat = (world, topic) => world.read(`@self/modules/${topic}.luau`).replace(/\s+/g, ' ');
const reasons = ({ notCarried }) => notCarried.map(({ line, reason }) => [line, reason]);
const having = (line, words) => [line, expect.stringContaining(words)];

const TREE = {
  '.chezmoitemplates/greeting': 'hello {{ .who }}{{ if eq .os "linux" }} on Linux{{ end }}\n',
  '.chezmoitemplates/mail': '{{ .email }}{{ if .work }} (work){{ end }}',
  '.chezmoitemplates/number': '{{ .count }}',
  '.parts/plain': 'a\nb {{ . }}',
  'dot_included.tmpl': `{{ includeTemplate "greeting" (dict "who" .email "os" .chezmoi.os) -}}
{{ includeTemplate "mail" . | upper }}
list:{{ includeTemplate ".parts/plain" "c" | nindent 2 }}
{{ $text := includeTemplate "greeting" (dict "who" "you" "os" .chezmoi.os) }}{{ $text -}}
{{ if includeTemplate "number" . }}a printed 0 is text{{ end }}
{{ print "/a/" "b.c" | base }} {{ " x " | indent 1 | trim }}
`,
  'dot_paths.tmpl': `{{ $all := list -}}
{{ range list ".one" ".two" ".three" -}}
{{ if stat (joinPath $.chezmoi.homeDir .) }}{{ $all = append $all . }}{{ $all = append $all "and" }}{{ end -}}
{{ end -}}
{{ if $all }}PATH={{ toStrings $all | join ":" }}{{ else }}none{{ end }}
{{ range $all }}<{{ . }}>{{ end }}
{{ append $all "last" | join ", " }}
`,
  'dot_chosen.tmpl': `{{ $name := "" }}{{ $both := false -}}
{{ if stat (joinPath .chezmoi.homeDir ".one") }}{{ $name = "first" }}{{ $name = "one" -}}
{{ if stat (joinPath .chezmoi.homeDir ".three") }}{{ $both = true }}{{ end -}}
{{ $name := "shadow" }}{{ $name = "still a shadow" -}}
{{ else if stat (printf "%s/.two" .chezmoi.homeDir) }}{{ $name = .email }}{{ end -}}
[{{ $name }}] {{ if $name }}named{{ end }} {{ if $both }}both{{ end }}
`,
};

test.runIf(hasTools('chezmoi')).each([[[]], [['two']], [['one', 'three']], [['two', 'three']]])(
  'included templates and variables that vary give what chezmoi gives, once %j are there',
  (names) => {
    const [world, theirs] = [0, 1].map(() => new World({ platform: 'linux' }));
    const tree = plant(world, TREE);
    for (const each of [world, theirs]) {
      each.env.XDG_DATA_HOME = `${each.folder}/data`;
      each.write(
        '~/.config/chezmoi/chezmoi.toml',
        'umask = 0o022\n[data]\nwork = true\ncount = 0\nemail = "a@b.example"\n',
      );
    }
    expect(world.json('import', tree).notCarried).toEqual([]);
    for (const each of [world, theirs]) for (const name of names) each.write(`~/.${name}`, '');
    const state = ['--persistent-state', `${theirs.folder}/state`];
    execFileSync(realProgram('chezmoi'), ['apply', '--source', tree, ...state], {
      env: theirs.env,
    });
    world.apply('--dirty', '--verify');
    expect(world.snapshot()).toEqual(theirs.snapshot());
    expect(Object.keys(world.states())).toHaveLength(3);
  },
);

test('a file is not taken as it stands if a template that it includes fetches a secret', () => {
  const world = new World();
  for (const name of ['login', 'count', 'loop']) world.write(`~/.${name}`, `${name} here\n`);
  const tree = plant(world, {
    '.chezmoitemplates/who': '{{ (bitwarden "item" "a").login.username }}',
    '.chezmoitemplates/loop': '{{ includeTemplate "loop" | trim }}',
    'dot_login.tmpl': '{{ includeTemplate "who" | trim }}',
    'dot_loop.tmpl': '{{ includeTemplate "loop" }}',
    'dot_count.tmpl':
      '{{ $l := list }}{{ if lookPath "a" }}{{ $l = append $l 1 }}{{ end }}{{ len $l }}',
  });
  const report = world.json('import', tree);
  expect(reasons(report)).toEqual([having(null, 'may hold a secret')]);
  expect(report.caveats.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/as it stands.*`len`/),
    expect.stringMatching(/as it stands.*too deeply/),
  ]);
  expect(report.files).not.toContain('files/login');
});

test("a template's `brew --prefix` is filled in, and brew is not run", () => {
  const world = new World();
  const tree = plant(world, {
    'dot_zprofile.tmpl': `{{ output "brew" "--prefix" | trim }}/bin
{{ output "brew" "--prefix" "ruby" | trim }}/bin
{{ output "/opt/homebrew/bin/brew" "--prefix" }}`,
    'dot_other.tmpl': '{{ output "brew" "--prefix" "--installed" }}',
  });
  expect(reasons(world.json('import', tree))).toEqual([having(null, '`output`')]);
  world.apply('--dirty', '--verify');
  const prefix = world.env.HOMEBREW_PREFIX;
  expect(world.read('~/.zprofile')).toBe(`${prefix}/bin\n${prefix}/opt/ruby/bin\n/opt/homebrew\n`);
});

test('an exception among the removals spares only what it matches', () => {
  const world = new World();
  const tree = plant(world, { '.chezmoiremove': '.old\n.fonts/keep\n.fonts/*.ttf\n!.fonts/k*\n' });
  expect(reasons(world.json('import', tree))).toEqual([
    having(2, 'may spare it'),
    having(3, 'no pattern'),
    having(4, 'no pattern'),
  ]);
  expect(Object.keys(world.states())).toEqual(['file:~/.old']);
});

test("an external from GitHub's latest release is a release, or a download if it has one name", () => {
  const world = new World();
  const external = (target, type, asset, more = '') =>
    `["${target}"]\ntype = "${type}"\nurl = {{ gitHubLatestReleaseAssetURL "o/${target.split('/').at(-1)}" ${asset} | quote }}\n${more}\n`;
  const anywhere = '(printf "t-*-%s-%s.tgz" .chezmoi.os .chezmoi.arch)';
  const tree = plant(world, {
    '.chezmoiexternal.toml': [
      external('.local/bin/packed', 'archive-file', anywhere, 'path = "t/packed"'),
      external('.local/bin/bare', 'file', '"bare-*"', 'executable = true'),
      external('.theme', 'file', '"theme.json"'),
      external('.local/bin/renamed', 'archive-file', anywhere, 'path = "other"'),
      external('bin/elsewhere', 'archive-file', anywhere, 'path = "elsewhere"'),
      external('.local/bin/more', 'archive-file', anywhere, 'path = "t/more"').replace(
        'o/more',
        'o/packed',
      ),
    ].join(''),
  });
  expect(reasons(world.json('import', tree))).toEqual([
    having(13, "the archive's name"),
    having(17, 'only in ~/.local/bin'),
  ]);
  expect(flat(world, 'cli')).toMatch(
    /repo = "o\/packed", bin = "packed", also = \{ "more" \}, asset = "t-\*-\*-\*.tgz"/,
  );
  expect(flat(world, 'cli')).toMatch(/repo = "o\/bare", bin = "bare", asset = "bare-\*"/);
  expect(flat(world, 'cli')).not.toContain('niwa.machine');
  expect(flat(world, 'dotfiles')).toContain(
    'url = "https://github.com/o/.theme/releases/latest/download/theme.json"',
  );
  world.ok('check');
});

test('a command that differs in each variant of its template is listed once', () => {
  const world = new World();
  const optional = (name) => `{{ if lookPath "${name}" }}  ${name} \\\n{{ end }}`;
  const tree = plant(world, {
    dot_a: 'a',
    'run_once_pin.sh.tmpl': `#!/bin/sh\npin \\\n${optional('a')}${optional('b')}  c\n`,
  });
  expect(world.json('import', tree).notCarried.map(({ text }) => text)).toEqual([
    'pin \\\n  a \\\n  b \\\n  c',
  ]);
});

const SEED = Number(process.env.NIWA_PROPERTY_SEED ?? 1);

test.runIf(hasTools('chezmoi'))(
  'an ignore list that asks a dozen questions leaves out what chezmoi does, whatever the answers',
  () => {
    const world = new World({ platform: 'linux' });
    const tree = plant(world, generatedIgnoreTree(SEED));
    expect(world.json('import', tree)).toMatchObject({ notCarried: [], caveats: [] });
    const pick = picker(SEED);
    for (let round = 0; round < 6; round++) {
      for (const name of MARKERS) {
        world.write(`~/${name}`, '');
        if (pick(true, false)) world.remove(`~/${name}`);
      }
      const flags = ['--source', tree, '--persistent-state', `${world.folder}/theirs`];
      const managed = execFileSync(realProgram('chezmoi'), ['managed', ...flags], {
        env: world.env,
        encoding: 'utf8',
      });
      const ours = Object.keys(world.states()).map((identity) => identity.replace('file:~/', ''));
      expect(ours.sort()).toEqual(managed.split('\n').filter(Boolean).sort());
    }
  },
);

test('a removal under one of many questions keeps its own', () => {
  const world = new World();
  const names = MARKERS.map((name) => name.slice(1));
  const lines = names.map((name) => `{{ if lookPath "${name}" }}\n.${name}\n{{ end }}\n`);
  const tree = plant(world, { '.chezmoiremove': lines.join('') });
  expect(world.json('import', tree).notCarried).toEqual([]);
  world.program('m7', 'exit 0');
  expect(Object.keys(world.states())).toEqual(['file:~/.m7']);
});

test('data that says where in 1Password a secret is counts as no secret', () => {
  const world = new World();
  const tree = plant(world, {
    '.chezmoidata.yaml': 'secrets: { mail: "op://a/b/c", token: abc }',
    'dot_a.tmpl': '{{ onepasswordRead .secrets.mail }}',
    'dot_b.tmpl': '{{ .secrets.token }}',
  });
  expect(reasons(world.json('import', tree))).toEqual([having(null, '.secrets.token may be')]);
  expect(flat(world, 'dotfiles')).toContain('niwa.secret { name = "op://a/b/c", from = "op" }');
});
