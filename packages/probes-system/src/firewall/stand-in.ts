import { Exit, isRoot, recall, remember, say } from '../../../../test/stand-ins/state.ts';

/** Blocking all is a third state of the firewall, and not a switch of its own. */
const SETTERS = {
  '--setglobalstate': (on) => ({ state: on ? 1 : 0 }),
  '--setstealthmode': (on) => ({ stealth: on }),
  '--setblockall': (on) => ({ state: on ? 2 : 1 }),
};

function answers({ state = 0, stealth, old, wording }) {
  const word = (on) => (on ? 'enabled' : 'disabled');
  const standing = state === 2 ? 'blocking all non-essential incoming connections' : word(state);
  return {
    '--getglobalstate': `Firewall is ${standing}. (State = ${state})`,
    '--getstealthmode': old
      ? `Stealth mode ${word(stealth)} `
      : `Firewall stealth mode is ${stealth ? 'on' : 'off'}`,
    '--getblockall': old
      ? `${state === 2 ? 'Firewall is set to block all non-essential incoming connections' : 'Block all DISABLED!'} `
      : `Firewall has block all state set to ${word(state === 2)}.`,
    // A test may put other answers in its memory.
    ...wording,
  };
}

function socketfilterfw(args) {
  const [option, value] = args;
  const firewall = recall('firewall');
  if (!SETTERS[option]) {
    if (!args.every((each) => answers(firewall)[each])) throw new Exit(255, 'usage');
    for (const each of args) say(answers(firewall)[each]);
  } else if (!isRoot()) say('Must be root to change settings.');
  else if (firewall.managed)
    say('Firewall settings cannot be modified from command line on managed Mac computers.');
  else remember('firewall', () => ({ ...firewall, ...SETTERS[option](value === 'on') }));
}

export default { '/usr/libexec/ApplicationFirewall/socketfilterfw': socketfilterfw };
