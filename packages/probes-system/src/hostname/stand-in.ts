import {
  Exit,
  faults,
  recall,
  remember,
  requireRoot,
  say,
} from '../../../../test/stand-ins/state.ts';

export const USUAL_NAME = 'air';

function scutil([verb, which, value]) {
  if (verb === '--set') {
    requireRoot('scutil');
    if (which === 'LocalHostName' && !/^[a-z\d-]+$/i.test(value))
      throw new Exit(1, 'SCPreferencesSetLocalHostName() failed');
    return remember('names', (names) => ({ ...names, [which]: value }));
  }
  const name = {
    ComputerName: 'My Air',
    LocalHostName: faults().name ?? USUAL_NAME,
    ...recall('names'),
  }[which];
  if (verb !== '--get' || !name) throw new Exit(1, `${which}: not set`);
  say(name);
}

export default { scutil };
