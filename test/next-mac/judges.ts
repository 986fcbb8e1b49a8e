// The programs that really read each kind of file. None of them shares any code with niwa.
import { execFileSync, spawnSync } from 'node:child_process';
import { hasTools } from '../support/real-tools.ts';
import { realProgram } from '../support/world.ts';

/** Not every Python on PATH need be new enough for TOML, or have PyYAML. */
const PYTHON = process.env.PATH.split(':')
  .map((folder) => `${folder}/python3`)
  .find((python) => spawnSync(python, ['-c', 'import tomllib, yaml']).status === 0);

export const hasJudges = () =>
  hasTools('ssh', 'ssh-keygen', ...(PYTHON ? [] : ['Python 3.11 with PyYAML']));

/** What a real program prints on a machine, or else its complaint. */
export function ask(world, program, ...args) {
  const options = { cwd: world.home, env: world.env, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(realProgram(program), args, options);
  return status === 0 ? stdout : `${program} failed: ${stderr}`;
}

/** Each key's values, in git's order. git takes a key with no value for true. */
export function gitSettings(world, folder, ...flags) {
  const settings = {};
  const listed = ask(world, 'git', '-C', folder, 'config', ...flags, '--list', '-z');
  for (const entry of listed.split('\0').filter(Boolean)) {
    const [key, ...lines] = entry.split('\n');
    settings[key] = [...(settings[key] ?? []), lines.length > 0 ? lines.join('\n') : 'true'];
  }
  return settings;
}

/** With -G, ssh prints what it would use for a host, and connects to nothing. */
export function sshSettings(world, host) {
  const printed = ask(world, 'ssh', '-G', '-F', world.path('~/.ssh/config'), host);
  return printed.split('\n').filter((line) => /^(user|port|forwardagent|ssh) /.test(line));
}

const READ_DOCUMENTS = `
import json, sys, tomllib, yaml

def ordered(value):
    if isinstance(value, dict):
        return {"entries": [[repr(name), ordered(item)] for name, item in value.items()]}
    return [ordered(item) for item in value] if isinstance(value, list) else repr(value)

readers = {"json": json.loads, "toml": tomllib.loads, "yaml": yaml.safe_load}
print(json.dumps([ordered(readers[kind](text)) for kind, text in json.load(sys.stdin)]))
`;

/**
 * Reads each `[format, text]` with Python, whose tables keep their order even for names such as "10".
 * A table comes back as `{ entries }`, and a name or a scalar as Python spells it, which shows its type.
 */
export function readDocuments(documents) {
  const options = { input: JSON.stringify(documents), encoding: 'utf8' };
  return JSON.parse(execFileSync(PYTHON, ['-c', READ_DOCUMENTS], options));
}
