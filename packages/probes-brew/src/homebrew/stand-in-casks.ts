import fs from 'node:fs';
import { Exit, faults, pause, say, statePath } from '../../../../test/stand-ins/state.ts';
import { Prefix } from './stand-in-prefix.ts';

const prefix = new Prefix(process.env);

/** Sends niwa the signal that the test has asked for, and ends. */
export function interrupt() {
  process.kill(process.ppid, faults().signalAt[1]);
  pause(200);
  throw new Exit(130);
}

/** Why brew will not adopt an app. One that holds a number is taken to be at that version. */
function differenceOf(app) {
  const own = fs.readFileSync(`${app}/Contents/app`, 'utf8');
  if (own === 'brew') return undefined;
  const versions = /^\d/.test(own)
    ? `Error: The bundle short version of its source is 1.0 but is ${own} for ${app}!\n`
    : '';
  return `${versions}Error: It seems the existing App is different from the one being installed.`;
}

/** Returns what went wrong, if anything did. */
export function installCask({ name, pkg, postflightFails, updatesItself }, flags) {
  const inTheWay = pkg ? [] : prefix.apps(name).filter((app) => fs.existsSync(app));
  if (flags.includes('--force')) {
    for (const app of inTheWay) fs.rmSync(app, { recursive: true });
  } else if (inTheWay.length > 0 && !flags.includes('--adopt')) {
    return `Error: ${name}: It seems there is already an App at '${inTheWay[0]}'.`;
  } else if (!updatesItself && inTheWay.some(differenceOf)) {
    return inTheWay.map(differenceOf).find(Boolean);
  }
  if (!postflightFails) return void prefix.stage(name);
  const [moment, signal] = faults().signalAt ?? [];
  if (moment === `outliving ${name}`) {
    prefix.begin(name);
    process.kill(process.ppid, signal);
    // It goes on once the test has seen the next niwa wait for it.
    for (let turn = 0; turn < 1200 && faults().signalAt; turn++) pause(50);
  }
  // Rolling back deletes every app of the cask, the adopted ones included.
  prefix.remove('cask', name);
  if (moment === `rolling back ${name}`) {
    prefix.begin(name);
    interrupt();
  }
  return `Error: ${name}: Failure while executing its postflight`;
}

/** macOS's record of what each installer package wrote. */
export function pkgutil([option, ...rest]) {
  const ids = fs.existsSync(statePath('pkgutil')) ? fs.readdirSync(statePath('pkgutil')) : [];
  if (option.startsWith('--pkgs=')) {
    const matching = ids.filter((id) => new RegExp(`^(${option.slice(7)})$`).test(id));
    if (matching.length === 0) throw new Exit(1);
    return say(matching.join('\n'));
  }
  const id = rest.at(-1);
  if (!ids.includes(id)) throw new Exit(1, `No receipt for '${id}' found at '/'.`);
  if (option === '--pkg-info') return say(`package-id: ${id}\nvolume: /\nlocation: Applications`);
  return say(fs.readFileSync(statePath('pkgutil', id), 'utf8').trimEnd());
}
