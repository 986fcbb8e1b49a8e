/** Writes files below a folder, and gives that folder. */
export function plant(world, files, root = `${world.folder}/tree`) {
  for (const [name, content] of Object.entries(files)) world.write(`${root}/${name}`, content);
  return root;
}

/** A seeded way to pick one of several. */
export function picker(seed) {
  let state = seed;
  return (...choices) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return choices[(state >>> 16) % choices.length];
  };
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** One of Go's templates, with every way of spacing and nesting its actions. */
function goTemplate(pick, depth = 0) {
  const action = (words) => `${pick('{{ ', '{{- ', '{{')}${words}${pick(' }}', ' -}}', '}}')}`;
  const test = () =>
    pick(
      '.work',
      'not .work',
      '.off',
      'eq .chezmoi.os "linux"',
      'ne .chezmoi.os "linux"',
      'eq .chezmoi.os "windows" "darwin"',
      'and .work (eq .chezmoi.arch "amd64")',
      'or .off (lookPath "no-such-program")',
      'stat (joinPath .chezmoi.homeDir ".nothing")',
      'hasKey . "email"',
      'lt (len .names) 2',
      'ge .git.size 1',
      'eq .chezmoi.hostname "no-such-host"',
    );
  const inner = () => goTemplate(pick, depth + 1);
  const text = () => pick('a', 'b\n', '\n', '\n', '  ', '\r\n', 'c = ', '\\', ' \n\n', 'é{ ');
  const value = () =>
    action(
      pick(
        '.email',
        '.email | quote',
        '.odd | quote',
        '.git.size',
        '.email | trimPrefix "a@" | trimSuffix ".example" | upper | b64enc',
        '.chezmoi.os',
        '.chezmoi.arch',
        '"{{ email }}"',
        'printf "%s-%s" .chezmoi.os .email',
        '.names | sortAlpha | join ","',
        'index . "missing" | default "none"',
        'template "shared" .',
      ),
    );
  const blocks = [
    () => `${action(`if ${test()}`)}${inner()}${action('end')}`,
    () => `${action(`if ${test()}`)}${inner()}${action('else')}${inner()}${action('end')}`,
    () =>
      `${action(`if ${test()}`)}${inner()}${action(`else if ${test()}`)}${inner()}${action('end')}`,
    () => `${action('range $at, $name := .names')}${text()}{{ $at }}{{ $name }}${action('end')}`,
    () => `${action('with .git')}${text()}{{ .size }}${action('end')}`,
    () => '{{- /* a }} comment */ -}}',
  ];
  return times(pick(1, 2, 4, 6), () =>
    pick(text, text, text, value, depth < 2 ? pick(...blocks) : text)(),
  ).join('');
}

export function generatedChezmoiTree(seed) {
  const pick = picker(seed);
  const folders = ['', 'dot_a/', 'private_dot_b/', 'dot_a/deep/', 'dot_config/tool/', 'dot_skip/'];
  const files = times(120, (at) => {
    const attributes = ['private_', 'readonly_', 'executable_'].map((each) => pick('', '', each));
    const name = `${pick(...folders)}${attributes.join('')}${pick('', 'dot_')}f${at}`;
    return at % 4 === 0
      ? [`${name}${pick('', '.log', '.mac')}`, pick('x', 'y\r\n', ' ')]
      : [`${name}.tmpl`, goTemplate(pick)];
  });
  return {
    ...Object.fromEntries(files),
    '.chezmoidata.yaml': 'work: false\noff: false\nnames: [b, a]\ngit: { size: 1 }\nodd: a"b\n',
    '.chezmoitemplates/shared': '{{ if .work }}w{{ end }}\n',
    'symlink_dot_to.tmpl': 'f-{{ .chezmoi.os }}\n',
    '.chezmoiignore': `{{ $spare := "x" }}**/*.log
!.a/*.log
{{- if ne .chezmoi.os "darwin" }}
**/*.mac
{{- end }}
{{ if .work }}.skip/f1*{{ end }}
{{ range .names }}.config/tool/.f{{ if eq . "a" }}2{{ else }}3{{ end }}*
{{ end }}`,
  };
}

export const MARKERS = times(12, (at) => `.m${at}`);

/** An ignore list that asks about each of the markers, in blocks that may or may not fill their lines. */
export function generatedIgnoreTree(seed) {
  const pick = picker(seed);
  const names = times(20, (at) => `f${at}`);
  const test = () =>
    `${pick('', 'not ')}(${pick('stat', 'lstat')} (joinPath .chezmoi.homeDir "${pick(...MARKERS)}"))`;
  const block = (depth) => {
    const inner = () => (depth < 2 && pick(0, 0, 1) ? block(depth + 1) : `.${pick(...names)}`);
    const [open, close] = pick(['{{ ', ' }}'], ['{{- ', ' }}'], ['{{ ', ' -}}']);
    const otherwise = pick('', '', `${open}else${close}\n${inner()}\n`);
    return `${open}if ${test()}${close}\n${inner()}\n${otherwise}${open}end${close}`;
  };
  const shared = `.f1{{ if ${test()} }}0\n.f2{{ end }}\n.f{{ if ${test()} }}3{{ else }}4{{ end }}\n`;
  return {
    ...Object.fromEntries(names.map((name) => [`dot_${name}`, name])),
    '.chezmoiignore': `${shared}\n${times(10, () => `${block(0)}\n\n`).join('')}!.f5\n`,
  };
}

export function generatedStowTree(seed) {
  const pick = picker(seed);
  const files = times(80, (at) => {
    const folder = pick('', '.config/', '.config/one/', '.local/bin/', `.own${at % 3}/deep/`);
    const name = `${folder ? pick('', '.') : '.'}f${at}${pick('', '', '~', '.bak', ',v', '.md')}`;
    return [`p${at % 3}/${folder}${name}`, `${at}\n`];
  });
  return {
    ...Object.fromEntries(files),
    'p0/README.md': 'x',
    'p1/.stow-local-ignore': '# mine\n.*\\.bak\n^/\\.config/one # all of it\ndeep/f1.*\n',
    '.stowrc': '--ignore=5\\.md\n',
  };
}
