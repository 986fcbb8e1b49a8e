import { withPam } from '../../packages/probes-system/src/touch-id/contract.ts';
import { callTool } from '../stand-ins/as-function.ts';
import { PROGRAMS } from '../stand-ins/tools.ts';
import { Origin } from '../support/origin.ts';
import { realProgram } from '../support/scratch-machine.ts';
import { Bench } from './machines.ts';

/** Releases, downloads and shared modules need a server to be installed, and are left out. */
const LINES = `
niwa.brew.tap "hashicorp/tap"
niwa.brew.formula { "jq", "fd" }
niwa.brew.cask { "slack", "firefox" }
niwa.brew.service { "redis", "tree" }
niwa.mas.app { Xcode = 497799835 }
niwa.npm.global "one"
niwa.uv.tool "ruff"
niwa.pipx.app "black"
niwa.cargo.crate "ripgrep"
niwa.go.tool "example.com/tools/cmd/hello"
niwa.vscode.extension { "acme.one", "acme.two" }
niwa.mise.tool { go = "1.24" }
niwa.git("~/one", { url = "~/.origin" })
niwa.git("~/two", { url = "~/.origin" })
niwa.file("~/a", { content = "a" })
niwa.link("~/link", { to = "~/a" })
niwa.directory "~/folder"
niwa.json("~/b.json", { a = 1 })
niwa.toml("~/b.toml", { a = 1 })
niwa.yaml("~/b.yaml", { a = 1 })
niwa.gitconfig { ["user.name"] = "Me" }
niwa.block("~/.zshrc", { name = "a", content = "a" })
niwa.dock { autohide = true }
niwa.finder { show_hidden = true }
niwa.service { label = "org.example.a", program = { "/bin/echo", "a" }, interval = "5m" }
niwa.service { label = "org.example.b", program = { "/bin/echo", "b" }, interval = "5m" }
niwa.hosts { ["dev.test"] = "127.0.0.1" }
niwa.hostname "air"
niwa.login_shell "/bin/sh"
niwa.power { all = { sleep = 30 }, battery = { displaysleep = 5 } }
niwa.timezone "GMT"
niwa.remote_login(false)
niwa.startup_chime(true)
niwa.firewall { enabled = true, stealth = true, block_all = false }
niwa.touch_id_sudo(true)
niwa.hidden("~/folder", true)
niwa.hidden("~/a", true)
niwa.login_item "/Applications/Safari.app"
niwa.default_app { [".md"] = "dev.zed.Zed", https = "com.apple.Safari" }
niwa.keyboard { remap = { caps_lock = "escape" } }
niwa.manual { "Sign in" }
niwa.run(": > ~/.made", { creates = "~/.made" })
niwa.once("first", function() end)`;

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

export class EveryKind extends Bench {
  repo = `${this.home}/.config/niwa`;
  env = { ...this.env, XDG_CONFIG_HOME: `${this.home}/.config` };

  converge() {
    this.write('~/.npm/lib/node_modules/one/package.json', '{ "name": "one", "version": "1.0.0" }');
    this.program('npm', `echo ${this.home}/.npm/lib/node_modules`);
    new Origin(this, '~/.origin', { a: '' });
    this.write(`${this.brew.app('Safari.app')}/x`, '');
    for (const name of ['hosts', 'shells']) this.write(`${this.etc}/${name}`, '');
    this.byHand('systemsetup', '-settimezone', 'GMT');
    withPam(this);
    this.config(LINES);
    for (const verb of [['update'], ['apply', '--yes']]) this.run(...verb);
    return this;
  }

  /**
   * Puts a shell script in each stand-in's place, which sleeps and then gives the answer that a plan got.
   * A stand-in is a Node process, and twenty of those would measure the number of cores.
   */
  answerAfter(seconds) {
    this.calls();
    this.run('plan');
    const log = this.read(`${this.env.STAND_INS}/calls.jsonl`).trim().split('\n');
    const calls = log.map((line) => JSON.parse(line));
    for (const program of PROGRAMS) {
      const cases = calls.flatMap(([tool, ...args]) => {
        if (tool !== program.split('/').at(-1)) return [];
        const { stdout, stderr, code } = callTool(tool, args, this.env);
        const answer = `printf %s ${quoted(stdout)}; printf %s ${quoted(stderr)} >&2; exit ${code}`;
        return `${quoted(args.join(' '))}) ${answer};;`;
      });
      this.program(program, `sleep ${seconds}\ncase "$*" in\n${cases.join('\n')}\nesac\nexit 1`);
    }
    this.program('npm', `sleep ${seconds}\necho ${this.home}/.npm/lib/node_modules`);
    this.program('git', `sleep ${seconds}\nexec ${quoted(realProgram('git'))} "$@"`);
    return this;
  }
}
