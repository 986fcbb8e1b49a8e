// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's own expansions.

import { describe, expect, test } from 'vitest';
import { importers } from '../../../test/support/importers.ts';
import { renderCondition, renderStatement } from '../../config-edit/src/index.ts';
import { readBrewfile } from './brewfile/brewfile.ts';
import { readScript } from './script/script.ts';

/** Each line in short Luau, with its condition and any caveat; or the number and reason of one that is listed. */
const said = (read, text) => [
  ...new Set(
    read('f', text, importers()).flatMap(({ form, when, reason, caveat, line }) => {
      if (!form) return reason ? `${line}: ${reason}` : [];
      const luau = `${renderStatement(form)}${when ? ` if ${renderCondition(when)}` : ''}${caveat ? ` (${caveat})` : ''}`;
      return luau
        .replace(/niwa\.(machine\.)?|"/g, '')
        .replace(/,?\s*\n\s*\}/g, ' }')
        .replace(/\s*\n\s*/g, ' ');
    }),
  ),
];
/** A line that is listed need only have these words in its reason. */
const cases = (read, table) =>
  test.each(table)('%j', (text, ...lines) => {
    const listed = (line) => expect.stringMatching(line.replace(': ', ': .*'));
    expect(said(read, text)).toEqual(
      lines.map((line) => (/^\d+: /.test(line) ? listed(line) : line)),
    );
  });

const [MAC, LINUX] = ['platform == darwin', 'platform == linux'];
const formula = (name, when) => `brew.formula { ${name} }${when ? ` if ${when}` : ''}`;

describe("a script's conditions", () =>
  cases(readScript, [
    [
      'if [ "$(uname)" = Darwin ]; then brew install a; else brew install b; fi',
      formula('a', MAC),
      formula('b', LINUX),
    ],
    [
      '[[ $OSTYPE == darwin* ]] || exit 1\nbrew install a\ndefaults write d k v',
      'defaults(d, { k = v })',
      formula('a', MAC),
    ],
    [
      'case $(uname -s | tr "[:upper:]" "[:lower:]") in\ndarwin) brew install a;;\nlinux*) brew install b;;\ncygwin*) brew install c;; esac',
      formula('a', MAC),
      '4: does not get there',
      formula('b', LINUX),
    ],
    ['[[ $(uname -m) =~ ^(arm64|aarch64)$ ]] && brew install a', formula('a', 'arch == arm64')],
    ['uname -m | grep -q x86 && brew install a', formula('a', 'arch == x86_64')],
    ['[ `uname -m` = arm64 ] && brew install a', formula('a', `arch == arm64 and ${MAC}`)],
    [
      'case "$(hostname)" in air.local|pro) brew install a;; work-*) brew install b;; a.corp.test) brew install c; esac',
      formula('a', 'name == air or name == pro'),
      formula('b', 'name:match(^work%-.*$) and name ~= air and name ~= pro'),
      '1: a config cannot ask',
    ],
    [
      '[ -d ~/w -a ! -f /etc/x ] && brew install a',
      formula('a', 'exists(~/w, directory) and not exists(/etc/x, file)'),
    ],
    ['has() { command -v "$1" >/dev/null; }\nhas x && brew install a', formula('a', 'command(x)')],
    ['which x\nif [ $? -eq 0 ]; then brew install a; fi', formula('a', 'command(x)')],
    [
      'is_mac() { if [ "$(uname)" = Darwin ]; then return 0; fi; return 1; }\nis_mac || brew install a',
      formula('a', LINUX),
    ],
    [
      'P=a; [ "$(uname)" = Linux ] && P=b\nbrew install $P c',
      formula('b', LINUX),
      formula('c'),
      formula('a', MAC),
    ],
    [
      'defaults write d k 1\n[ "$(hostname -s)" = air ] && defaults write d k 2',
      'defaults(d, { k = 1 }) if name ~= air',
      'defaults(d, { k = 2 }) if name == air',
    ],
    [
      'defaults write d k -dict a 1\n[ -e /x ] && defaults write d k -dict-add b 2',
      'defaults(d, { k = { a = 1 } }) if not exists(/x)',
      'defaults(d, { k = { a = 1, b = 2 } }) if exists(/x)',
    ],
    ['if [ -n "$WORK" ]; then brew install a; else brew install b; fi', '1: a config cannot ask'],
    [
      'if [ "$(uname)" = Linux ] || [ -n "$CI" ]; then exit; fi\nbrew install a',
      '1: may stop',
      formula('a', MAC),
    ],
    ['read -p "Sure? " a\n[ "$a" = y ] && defaults write d k v', '2: a config cannot ask'],
  ]));

describe('a test for what the script then makes is left out', () =>
  cases(readScript, [
    ['command -v jq || brew install jq', formula('jq')],
    [
      'for p in a b; do brew list $p &>/dev/null || brew install $p; done',
      formula('a'),
      formula('b'),
    ],
    [
      'if ! brew list | grep -q "^a$"; then brew tap u/t; brew install a; fi',
      'brew.tap(u/t)',
      formula('a'),
    ],
    [
      '[ -d "/Applications/Some App.app" ] || brew install --cask some-app',
      'brew.cask { some-app }',
    ],
    [
      '[ -d ~/.z ] && exit\ngit clone https://a.test/z ~/.z',
      'git(~/.z, { url = https://a.test/z })',
    ],
    ['[ -L ~/a ] || ln -s ~/b ~/a', 'link(~/a, { to = ~/b })'],
    ['brew install a\nif command -v a; then brew install b; fi', formula('a'), formula('b')],
    ['command -v brew || exit 1\nbrew install a', formula('a')],
    ['command -v rg || brew install ripgrep', '1: only while rg is missing'],
    ['[ -x "$(command -v a)" ] || brew install a', formula('a')],
    ['[ "$SHELL" != /bin/zsh ] && chsh -s /bin/zsh', 'login_shell(/bin/zsh)'],
    [
      'l() { [ -e "$2" ] && mv "$2" "$2.bak"; ln -s "$1" "$2"; }\nl ~/b ~/a',
      'link(~/a, { to = ~/b })',
    ],
    ['brew list b || brew install a', '1: `brew list b`'],
  ]));

describe('one odd line costs that line', () =>
  cases(readScript, [
    [
      '#!/bin/zsh\nfor p (a b); do brew install $p; done\nbrew install c',
      formula('a'),
      formula('b'),
      formula('c'),
    ],
    ['#!/bin/zsh\nls *(.N) >| x(:h)\nbrew install a', '2: not bash', formula('a')],
    [
      '#!/bin/zsh\nif [[ -o x ]] {\nbrew install a\n}\nbrew install b',
      '2: not bash',
      '3: cannot ask',
      formula('b'),
    ],
    [
      '#!/bin/zsh\nforeach p (a b)\nbrew install c\nend\nbrew install d',
      '2: not bash',
      '3: cannot ask',
      formula('d'),
    ],
    [
      '#!/bin/zsh\nP=a\nbrew install ${(U)P}\nbrew install $P:u\n(( $+commands[x] )) && brew install $P',
      '3: only when',
      '4: only when',
      formula('a', 'command(x)'),
    ],
    ['brew install a\nif true; then\nbrew install b', formula('a'), '2: not bash'],
    [
      'source ~/lib.sh\nrun brew install a\nbrew install ${P:-b}\nbrew install c',
      '1: same tree',
      '2: run is not defined',
      '3: only when',
      formula('c'),
    ],
    ['f() { f; }; f\nbrew install a', '1: calls itself', formula('a')],
  ]));

describe('a command is found inside', () =>
  cases(readScript, [
    [
      'main() { brew install a; }\nif [[ "${BASH_SOURCE[0]}" == "$0" ]]; then main "$@"; fi',
      formula('a'),
    ],
    [
      'f() { brew install a; }\nf 2>&1 | tee ~/a.log\nbrew install b >> ~/out',
      formula('a'),
      formula('b'),
      '3: its output',
    ],
    ["grep -vE '^(#|$)' <<E | xargs brew install\n# a\n\nb\nE", formula('b')],
    [
      'f() { touch "$1"; }\nf ~/a\nexec zsh\nbrew install a',
      '2: `touch`',
      '3: no line',
      '4: does not get there',
    ],
    [
      'curl -L https://a.test > ~/a',
      'download(~/a, { url = https://a.test }) (it stays as `niwa update` pins it)',
    ],
    ['(return 0 2>/dev/null) || brew install a', formula('a')],
    ['run() { echo "+ $*"; "$@"; }\nrun brew install a\nrun foo', formula('a'), '3: `foo`'],
    [
      'x() { eval "$1" >/dev/null 2>"$(mktemp)"; }\nx "brew install a && mkdir $HOME/b"',
      formula('a'),
      'directory(~/b)',
    ],
    [
      'env A=1 nohup command brew install a\nsh -c "brew install b"\nyes | brew install c',
      formula('a'),
      formula('b'),
      formula('c'),
    ],
    [
      'xargs -n1 brew install <<E\na b\nE\nprintf "%s\\n" c d | while read -r p; do brew install "$p"; done',
      ...[...'abcd'].map((name) => formula(name)),
    ],
    [
      'DRY=${DRY:-0}\nwhile [ $# -gt 0 ]; do DRY=1; shift; done\n[ "$DRY" = 1 ] || brew install a',
      formula('a'),
    ],
    ['brew bundle --file=- <<E\nbrew "a"\nfoo "b"\nE', formula('a'), '3: no kind'],
    [
      'sudo -u other defaults write d k v\narch -x86_64 brew install a\necho "$(rm -r ~/a)"',
      '1: no line',
      '2: no line',
      '3: substitution',
    ],
  ]));

describe("each kind's commands", () =>
  cases(readScript, [
    [
      'brew update\nbrew install a --HEAD --force',
      'brew.formula { name = a, args = { --HEAD } } (it is carried without --force)',
    ],
    ['brew install --cask --appdir ~/Apps a', 'brew.cask { name = a, args = { --appdir=~/Apps } }'],
    [
      'brew tap u/t https://a.test && brew trust u/t',
      'brew.tap(u/t, { url = https://a.test, trusted = true })',
    ],
    [
      'cd ~/src\ngit clone --depth 1 -b v1 https://a.test/x.git\ngit clone --bare https://a.test/y\ngit clone https://a.test/z /tmp/z',
      'git(~/src/x, { url = https://a.test/x.git, ref = v1 }) (it stays at the commit that `niwa update` pins)',
      '3: option --bare',
      '4: temporary',
    ],
    [
      'git clone https://a.test/x\ngit clone https://a.test/y ~/y\nrm -rf ~/y',
      '1: where the script runs',
      '2: takes it away',
      '3: no line',
    ],
    [
      'mkdir ~/d; rm -f ~/a\nln -sfn ~/b ~/a\nln -s ~/e ../f ~/d\nln ~/g ~/h',
      'directory(~/d)',
      'link(~/a, { to = ~/b })',
      'link(~/d/e, { to = ~/e })',
      'link(~/d/f, { to = ../f })',
      '4: only symbolic',
    ],
    [
      'curl -fsSLo ~/bin/x https://a.test/x?v=1 && chmod +x ~/bin/x\ncurl -H "A: b" -o ~/y https://a.test\ncurl -fsSL https://a.test/i | sh',
      'download(~/bin/x, { url = https://a.test/x?v=1, mode = 755 }) (it stays as `niwa update` pins it)',
      '2: option -H',
      '3: from the network',
    ],
    [
      'git config --global a.B 1\ngit config --global A.b -x\ngit config --global --unset c.d\ngit config e.f g\ngit config --global --add h.i j',
      'gitconfig { [A.b] = -x }',
      'gitconfig { [c.d] = absent }',
      '4: one repository',
      '5: one value of a list',
    ],
    [
      'sudo pmset -a sleep 9 womp 0\nsudo pmset -b sleep 5\nsudo pmset -a disablesleep 1',
      'power { charger = { sleep = 9 } }',
      'power { all = { womp = 0 } }',
      'power { battery = { sleep = 5 } }',
      '3: no setting disablesleep',
    ],
    [
      'sudo systemsetup -settimezone GMT\nsudo systemsetup -f -setremotelogin On\nsudo nvram StartupMute=%01\nchflags nohidden ~/Library',
      'timezone(GMT)',
      'remote_login(true)',
      'startup_chime(false)',
      'hidden(~/Library, false)',
    ],
    [
      'sudo /usr/libexec/ApplicationFirewall/socketfilterfw --setglobalstate on',
      'firewall { enabled = true }',
    ],
    [
      'duti -s a.b md all\nduti -s a.b mailto\nduti -s a.b .c viewer',
      'default_app { [.md] = a.b }',
      'default_app { mailto = a.b }',
      '3: every role',
    ],
    [
      "dockutil --remove all\ndockutil --add /A.app\ndockutil --add '' --type spacer --position 1\ndockutil --add ~/Downloads",
      'dock { apps = { spacer, /A.app } }',
      'dock { folders = { ~/Downloads } }',
    ],
    ['dockutil --add /A.app', '1: has not emptied'],
    [
      'defaults write com.apple.dock persistent-apps -array\ndockutil --add /A.app',
      'dock { apps = { /A.app } }',
    ],
    [
      'code --install-extension a.b --force\ncursor --install-extension=c.d',
      'vscode.extension { a.b }',
      'vscode.extension({ c.d }, { editor = cursor })',
    ],
    [
      'go install a.test/b@latest\ncargo install --locked c@1.2.3\nuv tool install d==2.0\npipx install e\nmise use -g node@22\ncargo install --git x y',
      'go.tool { a.test/b }',
      'cargo.crate { name = c, version = 1.2.3 }',
      'uv.tool { name = d, version = 2.0 }',
      'pipx.app { e }',
      'mise.tool { node = 22 }',
      '6: option --git',
    ],
    [
      'xcode-select -p || xcode-select --install\nif test ! $(which brew); then\n/bin/bash -c "$(curl -fsSL https://raw.githubusercontent.com/Homebrew/install/HEAD/install.sh)"\nfi\npgrep -q oahd || softwareupdate --install-rosetta',
      'command_line_tools()',
      'homebrew()',
      'rosetta()',
    ],
    [
      '/usr/bin/ruby -e "$(curl -fsSL https://raw.githubusercontent.com/Homebrew/install/master/install)"',
      'homebrew()',
    ],
    ['sudo apt-get update && sudo apt-get install -y a', 'apt.package { a }'],
    [
      'apt install a\nsudo add-apt-repository -y ppa:b/b\napt install b',
      'apt.package { a }',
      '2: no line',
      'apt.package { b } (it is carried, but may need the source of packages that its script adds, which is not)',
    ],
    [
      'gsettings set a.b c 1\ngsettings set a.b c "[\'d\']"\nfc-cache -f\nsudo gsettings set a.b e 1\ngsettings set a.b f "{1: 2}"',
      'gsettings(a.b, { c = { d } })',
      "4: root's",
      '5: a type that no line can say',
    ],
    ['chsh -s "$(brew --prefix)/bin/fish"', 'login_shell(brew.prefix .. /bin/fish)'],
    [
      `osascript -e 'tell application "System Events" to make login item at end with properties {path:"/A.app", hidden:false}'`,
      'login_item(/A.app)',
    ],
  ]));

describe('a Brewfile', () =>
  cases(readBrewfile, [
    [
      'brew "a" if OS.mac? && !Hardware::CPU.intel?\ncask "b" unless OS.linux?',
      formula('a', `${MAC} and arch == arm64`),
      'brew.cask { b }',
    ],
    [
      'host = `hostname -s`.strip\ncase host\nwhen "a", "b"\n brew "x"\nelse\n brew "y"\nend',
      formula('x', 'name == a or name == b'),
      formula('y', 'name ~= a and name ~= b'),
    ],
    [
      'if File.exist?("#{Dir.home}/.w")\n brew "a"\nelsif ENV["W"]\n brew "b"\nend\nbrew "c" if which("x") or OS.linux?',
      formula('a', 'exists(~/.w)'),
      '4: `ENV',
      formula('c', `command(x) or ${LINUX}`),
    ],
    [
      'brew "jq" unless system "command -v jq >/dev/null"\nreturn unless OS.mac?\nbrew "a"',
      formula('jq'),
      formula('a', MAC),
    ],
    [
      'brew "a", link: false, args: ["HEAD"], postinstall: "x"\nbrew "b", link: :overwrite',
      'brew.formula { name = a, link = false, args = { --HEAD } } (it is carried without postinstall)',
      'brew.formula { name = b, link = true } (it is carried without --overwrite)',
    ],
    [
      'cask_args appdir: "~/A", require_sha: true\ncask "a", args: { require_sha: false }\ncask "b", args: { appdir: "/Applications" }',
      'brew.cask { name = a, args = { --appdir=~/A } }',
      'brew.cask { name = b, args = { --require-sha } }',
    ],
    [
      'vscode "a.b"\ngo "a.test/c"\ncargo "d"\nuv "e"\nuv "f", with: ["g"]\ncargo "h", source: "https://a.test"',
      'vscode.extension { a.b }',
      'go.tool { a.test/c }',
      'cargo.crate { d }',
      'uv.tool { e }',
      '5: option with',
      '6: crates.io',
    ],
  ]));
