import fs from 'node:fs';
import { parsePlist } from '@niwa/plist';
import { Exit, faults, recall, remember } from '../../../../test/stand-ins/state.ts';

const setJob = (label, job) => remember('launchd', (jobs) => ({ ...jobs, [label]: job }));

function launchctl([verb, target = '', file]) {
  const [kind, uid, label] = target.split('/');
  if (kind !== 'gui' || Number(uid) !== fs.statSync(process.env.HOME).uid)
    throw new Exit(64, 'Unrecognized target specifier.');
  if (faults().launchd === 'no session')
    throw new Exit(125, 'Domain does not support specified action');
  const job = recall('launchd')[label];

  switch (verb) {
    case 'print':
      if (label && !job) throw new Exit(113, 'Bad request.');
      // A job that was booted out lingers for one more look.
      if (job === 'leaving') setJob(label, undefined);
      return;
    case 'enable':
      return;
    case 'bootout':
      if (!job) throw new Exit(3, 'Boot-out failed: 3: No such process');
      return setJob(label, 'leaving');
    case 'bootstrap': {
      const plist = parsePlist(fs.readFileSync(file));
      if (faults().launchd || recall('launchd')[plist.Label] || fs.statSync(file).mode & 0o022) {
        throw new Exit(5, 'Bootstrap failed: 5: Input/output error');
      }
      return setJob(plist.Label, plist);
    }
    default:
      throw new Exit(64, `Unrecognized subcommand: ${verb}`);
  }
}

export default { launchctl };
