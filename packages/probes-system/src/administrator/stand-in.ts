import fs from 'node:fs';
import { complain, Exit, isRoot, recall, remember, say } from '../../../../test/stand-ins/state.ts';

const ZONES = ['America/Los_Angeles', 'Asia/Tokyo', 'Europe/Rome', 'GMT'];

function setTimeZone(zone) {
  if (!ZONES.includes(zone))
    return say(`${zone} is not a valid timezone. The command 'listtimezones' will show a list.`);
  const link = `${process.env.NIWA_ROOT}/etc/localtime`;
  fs.rmSync(link, { force: true });
  fs.symlinkSync(`/var/db/timezone/zoneinfo/${zone}`, link);
  complain('### Error:-99 File:/AppleInternal/Library/Admin/InternetServices.m Line:379');
  say(`Set TimeZone: ${zone}`);
}

function setRemoteLogin(word, forced) {
  if (recall('sshd').noFullDiskAccess)
    return say(
      'setremotelogin: Turning Remote Login on or off requires Full Disk Access privileges.',
    );
  if (word === 'off' && !forced)
    return say('Do you really want to turn remote login off? (yes/no)');
  remember('sshd', (sshd) => ({ ...sshd, word: word === 'on' ? 'enabled' : 'disabled' }));
}

/** It exits 0 whatever it refuses. */
function systemsetup(args) {
  const [verb, value] = args.filter((arg) => arg !== '-f');
  if (!isRoot()) say('You need administrator access to run this tool... exiting!');
  else if (verb === '-settimezone') setTimeZone(value);
  else if (verb === '-setremotelogin') setRemoteLogin(value, args[0] === '-f');
  else throw new Exit(255, `** Error: ${verb} is not a valid command.`);
}

export default { systemsetup };
