import fs from 'node:fs';
import { parsePlist } from '@niwa/plist';
import { Exit, faults, recall, remember, say } from '../../../../test/stand-ins/state.ts';

const setJob = (label, job) => remember('launchd', (jobs) => ({ ...jobs, [label]: job }));

/** A test puts how a job last ended in the memory `exits`, by its label. */
function printJob(target, { state = 'not running', code = '(never exited)' } = {}) {
  say(`${target} = {\n\tstate = ${state}\n\tlast exit code = ${code}\n}`);
}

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
      return label && printJob(target, recall('exits')[label]);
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

const unitFile = (unit) => `${process.env.HOME}/.config/systemd/user/${unit}`;
const onDisk = (unit) =>
  fs.existsSync(unitFile(unit)) ? fs.readFileSync(unitFile(unit), 'utf8') : undefined;
const setUnit = (unit, change) =>
  remember('systemd', (units) => ({ ...units, [unit]: { ...units[unit], ...change } }));

/** It goes by the text that it read at the last reload. */
function systemctl([scope, verb, ...rest]) {
  if (scope !== '--user' || faults().systemd) throw new Exit(1, 'Failed to connect to bus');
  const units = rest.slice(rest.indexOf('--') + 1);
  const [unit] = units;
  const known = (name) => ({ text: onDisk(name), ...recall('systemd')[name] });
  const fileState = (name) =>
    known(name).enabled ? 'enabled' : onDisk(name)?.includes('[Install]') ? 'disabled' : 'static';

  switch (verb) {
    case 'daemon-reload':
      for (const name of Object.keys(recall('systemd'))) setUnit(name, { text: onDisk(name) });
      return;
    case 'show':
      return say(
        units
          .map((name) => {
            const { text, active } = known(name);
            const restart = /^Restart=.*/m.exec(text)?.[0] ?? 'Restart=no';
            return [
              ...(name.endsWith('.service') ? [restart] : []),
              `LoadState=${text ? 'loaded' : 'not-found'}`,
              `ActiveState=${active ? 'active' : 'inactive'}`,
              `SubState=${recall('exits')[name] ? 'auto-restart' : 'running'}`,
              `Result=${recall('exits')[name] ?? 'success'}`,
              `UnitFileState=${text ? fileState(name) : ''}`,
              `NeedDaemonReload=${text === onDisk(name) ? 'no' : 'yes'}`,
            ].join('\n');
          })
          .join('\n\n'),
      );
    case 'is-enabled':
      return say(fileState(unit));
    case 'enable':
      return setUnit(unit, { text: onDisk(unit), enabled: onDisk(unit).includes('[Install]') });
    case 'disable':
      if (fs.lstatSync(unitFile(unit)).isSymbolicLink()) fs.rmSync(unitFile(unit));
      return setUnit(unit, { enabled: undefined });
    case 'start':
      return setUnit(unit, { active: true });
    case 'stop':
      if (!known(unit).text) throw new Exit(5, `Failed to stop ${unit}: Unit ${unit} not loaded.`);
      return setUnit(unit, { active: undefined });
    default:
      throw new Exit(1, `Unknown command verb ${verb}.`);
  }
}

export default { launchctl, systemctl };

/** Makes a machine a Linux one whose user has a systemd. */
export function withSystemd(world) {
  Object.assign(world.env, { NIWA_PLATFORM: 'linux', XDG_RUNTIME_DIR: `${world.folder}/run` });
  world.write(`${world.folder}/run/systemd/private`, '');
  return world;
}
