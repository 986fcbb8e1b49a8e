import { execFileSync } from 'node:child_process';
import { answered } from '@niwa/model';
import { expect, test } from 'vitest';
import { importers } from '../../../../test/support/importers.ts';
import { readScript } from './script.ts';

const TESTS = [
  '[ "$(uname)" = Darwin ]',
  '[[ $(uname -m) == a* ]]',
  'test "$(hostname -s)" != air',
  'command -v nix >/dev/null',
  '[ "$V" = x ]',
  '[[ -z $V || $(uname) != L* ]]',
  'false',
];

/** A script of tests, jumps, functions and variables, the same for each seed. */
function generated(seed) {
  let [state, names] = [seed, 0];
  const pick = (...choices) => {
    state = (state * 48271) % 2147483647;
    return choices[Math.floor(state / 7) % choices.length];
  };
  const condition = (calls) => `${pick('', '', '! ')}${pick(...TESTS, ...calls)}`;
  const block = (depth, calls, jumps) => {
    const [test, inner] = [
      () => condition(calls),
      (more = []) => block(depth - 1, calls, [...jumps, ...more]),
    ];
    const install = () => `brew install p${names++}$V`;
    const simple = [
      install,
      () => `V=${pick('x', 'y', '')}`,
      () => `${test()} ${pick('&&', '||')} ${pick(...jumps)}`,
      () => `${test()} && ${test()} || ${install()}`,
      () => `${test()}; [ $? -eq 0 ] && ${install()}`,
    ];
    const nested = [
      () => `if ${test()}; then ${inner()}; elif ${test()}; then ${inner()}; else ${inner()}; fi`,
      () => `case $(uname)-$V in D*-x|*-y) ${inner()};; Linux*) ${inner()};; esac`,
      () => `for i in 1 2; do ${inner(['break', 'continue'])}; done`,
      () => `( ${block(depth - 1, calls, ['exit 0'])} )`,
    ];
    return [0, 1].map(() => pick(...simple, ...(depth > 0 ? nested : []))()).join('; ');
  };
  const body = () => block(1, ['f'], ['exit 0']);
  return `V=\nf() { ${block(1, [], ['return', 'return 0', 'return 1'])}; }\n${body()}\n${body()}`;
}

const MACHINES = [
  { platform: 'darwin', arch: 'arm64', name: 'air', nix: true },
  { platform: 'darwin', arch: 'x86_64', name: 'pro', nix: false },
  { platform: 'linux', arch: 'arm64', name: 'air', nix: false },
  { platform: 'linux', arch: 'x86_64', name: 'pro', nix: true },
];

/** What real bash installs with each script, on a machine made of functions. */
function installedByBash(scripts, { platform, arch, name, nix }) {
  const [system, arm] = platform === 'darwin' ? ['Darwin', 'arm64'] : ['Linux', 'aarch64'];
  const input = [
    `uname() { [ "$1" ] && echo ${arch === 'arm64' ? arm : arch} || echo ${system}; }`,
    `hostname() { echo ${name}; }; brew() { printf '%s ' "$2"; }; ${nix ? 'nix() { :; }' : ''}`,
    'PATH=',
    ...scripts.map((script) => `(\n${script}\n); echo`),
  ].join('\n');
  return execFileSync('bash', { input, encoding: 'utf8' }).split('\n');
}

test('each machine gets from the conditions just what bash installs on it', () => {
  const scripts = Array.from({ length: 40 }, (_, at) =>
    generated((1234567 * (at + 1)) % 2147483647),
  );
  const read = scripts.map((script) => readScript('f', script, importers()));
  const isWhole = read.map((findings) =>
    findings.every(({ reason }) => !reason || reason.includes('does not get there')),
  );
  expect(isWhole.filter(Boolean).length).toBeGreaterThan(scripts.length / 2);
  for (const machine of MACHINES) {
    const holds = ({ when = true }) =>
      answered(when, ({ fact, is, command }) =>
        command ? machine[command] : machine[fact] === is,
      );
    const installed = installedByBash(scripts, machine);
    for (const [at, findings] of read.entries()) {
      const real = new Set(installed[at].match(/\S+/g));
      const carried = findings
        .filter((each) => each.form && holds(each))
        .map(({ form }) => form.item);
      const why = `${JSON.stringify(machine)}\n${scripts[at]}`;
      if (isWhole[at]) expect(new Set(carried), why).toEqual(real);
      else expect([...real], why).toEqual(expect.arrayContaining(carried));
    }
  }
});
