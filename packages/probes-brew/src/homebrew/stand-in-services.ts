import fs from 'node:fs';
import path from 'node:path';
import { Exit, put, recall, remember } from '../../../../test/stand-ins/state.ts';
import { lookUp } from './stand-in-catalogue.ts';
import { Prefix } from './stand-in-prefix.ts';

const prefix = new Prefix(process.env);

export function services([verb, name]) {
  const label = `sh.brew.${lookUp('formula', name)?.name}`;
  const plist = path.join(process.env.HOME, `Library/LaunchAgents/${label}.plist`);
  const setJob = (job) => remember('launchd', (jobs) => ({ ...jobs, [label]: job }));
  if (verb === 'stop') {
    setJob(undefined);
    return fs.rmSync(plist, { force: true });
  }
  if (!['start', 'restart'].includes(verb) || !fs.existsSync(prefix.at('opt', name)))
    throw new Exit(1, `Error: Formula \`${name}\` is not installed.`);
  put(plist, '');
  // The file stays, although launchd has refused it.
  if (lookUp('formula', name).startFails)
    throw new Exit(1, 'Bootstrap failed: 5: Input/output error');
  return setJob({ Label: label });
}

/** launchd's answer on a daemon. The stand-in for launchd keeps its daemons and agents together. */
export function printDaemon([, target]) {
  if (!recall('launchd')[path.basename(target)]) throw new Exit(113, 'Bad request.');
}
