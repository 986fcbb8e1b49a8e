import { Exit, faults, say } from './state.ts';

const RUNNING = ['Dock', 'Finder', 'SystemUIServer', 'ControlCenter'];

export function killall(args) {
  if (args.length !== 1 || args[0].startsWith('-')) throw new Exit(2, 'usage: killall procname');
  if (!RUNNING.includes(args[0])) {
    throw new Exit(1, 'No matching processes belonging to you were found');
  }
}

export function scutil(args) {
  if (args.join(' ') !== '--get LocalHostName') throw new Exit(64, 'usage: scutil --get pref');
  say(faults().name ?? 'air');
}

export function swVers(args) {
  if (!/^--?productVersion$/.test(args.join(' '))) throw new Exit(1, 'usage: sw_vers');
  say('26.1');
}
