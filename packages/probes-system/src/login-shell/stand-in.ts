import { Exit, recall, remember, requireRoot, say } from '../../../../test/stand-ins/state.ts';

/** Undo goes back only to a real program, and not every Linux has zsh. */
const USUAL_SHELL = '/bin/bash';

function dscl([node, verb, record, key]) {
  if ([node, verb, key].join(' ') !== '. -read UserShell') throw new Exit(64, 'dscl: usage');
  say(`UserShell: ${recall('shells')[record.replace('/Users/', '')] ?? USUAL_SHELL}`);
}

/** With no user named, it is root's shell that changes. */
function chsh([, path, user = 'root']) {
  requireRoot('chsh');
  remember('shells', (shells) => ({ ...shells, [user]: path }));
}

export default { dscl, chsh };
