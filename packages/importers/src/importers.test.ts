// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's own expansions.

import { apiValue } from '@niwa/model';
import { expect, test } from 'vitest';
import { importers } from '../../../test/support/importers.ts';
import { readBrewfile } from './brewfile/brewfile.ts';
import { readScript } from './script/script.ts';

/** Each finding as its item, its fields or first argument, or else the line that was not carried. */
const gist = (findings) =>
  findings.flatMap(({ form, reason, line }) =>
    reason ? line : form ? (form.item ?? (form.shared ? form.fields : form.args[0])) : [],
  );
const BUDDY = (...commands) =>
  `/usr/libexec/PlistBuddy ${commands.map((each) => `-c "${each}"`).join(' ')} ~/Library/Preferences/a.plist`;

test.each([
  ['P=(a "b"); P+=(c); brew install "${P[@]}"', ['a', 'b', 'c']],
  ['P="a b"\nbrew install $P', ['a', 'b']],
  ['for p in a b; do brew install --cask $p; done', ['a', 'b']],
  ['for p in $(ls); do\nbrew install a; done', [2]],
  ['f() { defaults write a "$1" -int "$2"; }\nf k 3\ng() {\nbrew install a; }', [{ k: 3 }, 4]],
  ['A=1\nif x; then A=2; fi\ndefaults write a k $A', [2, 3]],
  ['[ -d x ] && brew install a\nbrew install b && brew install c || echo no', [1, 'b', 'c']],
  ['echo a >> ~/.vimrc\necho b >&2\nfoo | bar', [1, 3]],
  ['while true; do sudo -n true; sleep 60; kill -0 "$$" || exit; done 2>/dev/null &', []],
  ['exit 0\nbrew install a', [2]],
  ['mkdir -p ~/{a,b}/c rel\nmkdir -pm 700 "$HOME"/{a,b}', [1, '~/a', '~/b']],
  ['mkdir -p ~/{a,b}/c', ['~/a/c', '~/b/c']],
  ['defaults write a k ""\ndefaults write a l -array-add x', [{ k: '' }, 2]],
  ['defaults write a k -array x\ndefaults write a k -array-add -int 2', [{ k: ['x', 2] }]],
  [
    'defaults write a k -dict a 1\ndefaults write a k -dict-add b -bool no',
    [{ k: { a: '1', b: false } }],
  ],
  ['defaults write a k -dict-add a 1\ndefaults delete a k', [{ k: apiValue('absent') }]],
  ["defaults write a k '{ b = /c//d; // one\n /* two */ }'", [{ k: { b: '/c//d' } }]],
  ['defaults write a k -data 00ff', [{ k: apiValue('plist.data', 'AP8=') }]],
  [
    'defaults write a k -date "2030-01-31 10:00:00 +0100"',
    [{ k: apiValue('plist.date', '2030-01-31T09:00:00Z') }],
  ],
  ['defaults write a k "(1, {b = <00>;})"', [{ k: ['1', { b: apiValue('plist.data', 'AA==') }] }]],
  [
    'defaults write a k -bool 1\ndefaults delete a\nsudo defaults write a k v\ndefaults write a k "(x"',
    [1, 2, 3, 4],
  ],
  [BUDDY('Add :k dict', "Add :k:'a b' string x y", 'Set :k:n 1.5'), [{ 'a b': 'x y' }, { n: 1.5 }]],
  [
    BUDDY('Delete :k', 'Add :k array', 'Add :k:0 integer 1', 'Add :k: bool true'),
    [{ k: [1, true] }],
  ],
  [`${BUDDY('Set :k:0:a 1')}\n${BUDDY('Add :l dict')}`, [2, 1]],
  [BUDDY('Add :k array'), [1]],
  [`${BUDDY('Set :k 5')}\n${BUDDY('Add :k integer 9')}`, [{ k: 5 }, 2]],
  ['f() { [ -d x ] || return 0\nbrew install a; }\nf\nbrew install b', [2, 'b']],
  ['for p in a b; do [ -d x ] && continue\nbrew install $p; done\nbrew install c', [2, 'c']],
  ['[ -d x ] || exit\nbrew install a', [1, 'a']],
  ['D=a; f() { local D=b; brew install $D; }; f; (D=c); brew install $D', ['b', 'a']],
  ['N=1; U=1; ((N++)); unset U\nbrew install a$N\nbrew install a$U', [2, 3]],
  ['f() { shift; brew install "$@" x$1; }; f a b', ['b', 'xb']],
  ['#!/bin/zsh\nA=(a b); brew install $A', ['a', 'b']],
  ['npm i -g --loglevel error a\nbrew install --dry-run b\nnpm i -g c --silent', [1, 2, 'c']],
  ['A=$(defaults write a k 1)\nB=$(defaults read a k)', [1]],
  ['defaults write a k 1\ndefaults delete a\ndefaults write a l x', [{ l: 'x' }, 1, 2]],
])('the script %j', (text, expected) => {
  expect(gist(readScript('f', text, importers()))).toEqual(expected);
});

test.each([
  ['tap "homebrew/cask-fonts"\ntap "A/homebrew-B"\ncask "homebrew/cask/Slack"', ['a/b', 'slack']],
  ['brew "a", restart_service: true\nmas("X", :id => 1_2)\nnpm "b"', ['a', 'a', { X: 12 }, 'b']],
  ['if OS.mac?\n cask "a"\n brew "b"\nelse\n cask "c"\nend\nbrew "d"', ['a', 'b', 5, 'd']],
  ['%w[a b].each do |x|\n brew x\nend\nbrew "#{y}"\nbrew "z"; brew "w"', [1, 2, 4, 'z', 'w']],
  ['=begin\nbrew "a"\n=end\nbrew "b"\n__END__\nbrew "c"', ['b']],
  ['brew "a"\nreturn unless ENV["W"]\ncask "b"', ['a', 2, 3]],
  ['w = if ENV["W"]\nbrew "a"\nend\nbrew "b"', [1, 2, 'b']],
  ['mas "K", id: 1\nmas "K", id: 2', [{ K: 1 }, { 'K 2': 2 }]],
])('the Brewfile %j', (text, expected) => {
  expect(gist(readBrewfile('f', text, importers()))).toEqual(expected);
});
