// The real uv, pipx, cargo and go on a scratch machine, each with a registry in a folder. That has a
// program `hello` at 1.0.0 and 1.1.0, which prints its version.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from './upstream.ts';
import { realProgram } from './world.ts';

const VERSIONS = ['1.0.0', '1.1.0'];

const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' }).trim();

/** Puts a real program on a machine's PATH. Only it sees the real PATH, with its own folder first. */
export function useReal(world, name, { file = realProgram(name), args = '' } = {}) {
  const PATH = `${path.dirname(file)}:${process.env.PATH}`;
  world.program(name, `PATH='${PATH}' exec '${file}' ${args} "$@"`);
}

/** Makes a zip, or else a tarball, of these files. */
export function pack(world, archive, files) {
  const cwd = fs.mkdtempSync(`${world.env.TMPDIR}/pack-`);
  for (const [name, text] of Object.entries(files)) world.write(`${cwd}/${name}`, text);
  fs.mkdirSync(path.dirname(archive), { recursive: true });
  const [program, flags] = archive.endsWith('.crate') ? ['tar', '-czf'] : ['zip', '-q'];
  execFileSync(program, [flags, archive, ...Object.keys(files)], { cwd });
}

function wheels(world) {
  for (const name of ['hello', 'plugin']) {
    for (const version of VERSIONS) {
      const info = `${name}-${version}.dist-info`;
      pack(world, `${world.folder}/wheels/${name}-${version}-py3-none-any.whl`, {
        [`${name}.py`]: `def main(): print("${version}")`,
        [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`,
        [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
        [`${info}/entry_points.txt`]: `[console_scripts]\n${name} = ${name}:main\n`,
        [`${info}/RECORD`]: '',
      });
    }
  }
  return `${world.folder}/wheels`;
}

/** `python3` may be a version manager's shim, which needs the real home folder. */
const python = () => output('python3', '-c', 'import sys; print(sys.executable)');

export function useUv(world) {
  useReal(world, 'uv');
  wheels(world);
  world.write('~/.config/uv/uv.toml', 'offline = true\nno-index = true\n');
  Object.assign(world.env, { UV_PYTHON: python(), UV_PYTHON_DOWNLOADS: 'never' });
}

export function usePipx(world) {
  useReal(world, 'pipx');
  const shared = `${world.folder}/shared`;
  Object.assign(world.env, {
    PIPX_DEFAULT_PYTHON: python(),
    PIPX_DEFAULT_BACKEND: 'pip',
    PIPX_SHARED_LIBS: shared,
    PIP_NO_INDEX: '1',
    PIP_FIND_LINKS: wheels(world),
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
  });
  // pipx would download a pip. It gets that of the Python, which is compiled already.
  output(python(), '-m', 'venv', '--without-pip', shared);
  const pip = output(python(), '-c', 'import pip; print(pip.__path__[0])');
  world.link(`${shared}/lib/${fs.readdirSync(`${shared}/lib`)[0]}/site-packages/pip`, pip);
  world.write(`${shared}/bin/pip`, '');
}

export function useCargo(world) {
  // The cargo on PATH may be rustup's shim, which needs the real home folder.
  const own = `${output('rustc', '--print', 'sysroot')}/bin/cargo`;
  useReal(world, 'cargo', { file: fs.existsSync(own) ? own : undefined });
  const registry = `${world.folder}/crates`;
  const index = VERSIONS.map((vers) => {
    const crate = `${registry}/hello-${vers}.crate`;
    pack(world, crate, {
      [`hello-${vers}/Cargo.toml`]: `[package]\nname = "hello"\nversion = "${vers}"\n[features]\nloud = []\n`,
      [`hello-${vers}/src/main.rs`]: `fn main() { println!("${vers}") }`,
    });
    const cksum = sha256(fs.readFileSync(crate));
    return JSON.stringify({ name: 'hello', vers, deps: [], cksum, features: { loud: [] } });
  });
  world.write(`${registry}/index/he/ll/hello`, index.join('\n'));
  world.write(
    '~/.cargo/config.toml',
    `net.offline = true\ninstall.root = "${world.home}/crates"\nsource.crates-io.replace-with = "local"\nsource.local.local-registry = "${registry}"\n`,
  );
}

export function useGo(world) {
  useReal(world, 'go');
  const [module, proxy] = ['example.com/tools', `${world.folder}/proxy`];
  for (const Version of VERSIONS.map((each) => `v${each}`)) {
    const stem = `${proxy}/${module}/@v/${Version}`;
    pack(world, `${stem}.zip`, {
      [`${module}@${Version}/go.mod`]: `module ${module}\n`,
      [`${module}@${Version}/cmd/hello/main.go`]: `package main\nfunc main() { println("${Version.slice(1)}") }\n`,
    });
    world.write(`${stem}.mod`, `module ${module}\n`);
    world.write(`${stem}.info`, JSON.stringify({ Version }));
    fs.appendFileSync(`${proxy}/${module}/@v/list`, `${Version}\n`);
  }
  Object.assign(world.env, {
    GOPROXY: `file://${proxy}`,
    GOSUMDB: 'off',
    GOTOOLCHAIN: 'local',
    GOFLAGS: "-modcacherw '-gcflags=all=-N -l -dwarf=false'",
    CGO_ENABLED: '0',
  });
  // Its counters are written by a process that outlives it.
  execFileSync('go', ['telemetry', 'off'], { env: world.env, stdio: 'ignore' });
}
