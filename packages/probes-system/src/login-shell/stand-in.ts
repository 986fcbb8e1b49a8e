import { Exit, recall, remember, requireRoot, say } from '../../../../test/stand-ins/state.ts';

function dscl([node, verb, record, key]) {
  if ([node, verb, key].join(' ') !== '. -read UserShell') throw new Exit(64, 'dscl: usage');
  say(`UserShell: ${recall('shells')[record.replace('/Users/', '')] ?? '/bin/zsh'}`);
}

/** With no user named, it is root's shell that changes. */
function chsh([, path, user = 'root']) {
  requireRoot('chsh');
  remember('shells', (shells) => ({ ...shells, [user]: path }));
}

export default { dscl, chsh };
