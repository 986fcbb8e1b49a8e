import { withPam } from '../../packages/probes-system/src/touch-id/contract.ts';
import { Origin } from '../support/origin.ts';
import { realProgram } from '../support/scratch-machine.ts';
import { Bench, quoted } from './machines.ts';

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

  /** Each tool sleeps before it answers. */
  answerAfter(seconds) {
    this.withRecordedAnswers(`sleep ${seconds}`);
    // Without the Command Line Tools, a git that lies beside xcode-select is taken for Apple's shim.
    this.write(`${this.env.NIWA_ROOT}/Library/Developer/CommandLineTools/usr/bin/git`, '');
    this.program('npm', `sleep ${seconds}\necho ${this.home}/.npm/lib/node_modules`);
    this.program('git', `sleep ${seconds}\nexec ${quoted(realProgram('git'))} "$@"`);
    return this;
  }
}
