import { type Importer, type Line, notCarried } from '@niwa/kind/importing';
import { type Dict, isDict, isList, type Machine, problemOf, sameValue } from '@niwa/model';
import { parsePlist } from '@niwa/plist';
import { agentPlist, jobInPlist } from './agent-plist.ts';
import { portable } from './to-source.ts';

/** A job runs the same without these. */
const INCIDENTAL =
  /^(Standard(Out|Error)Path|ProcessType|Nice|LowPriority\w+|ThrottleInterval|ServiceDescription|Comment|AssociatedBundleIdentifiers)$/;
/** These say no more by being false than by being absent. */
const OFF_ANYWAY = /^(KeepAlive|RunAtLoad|Disabled|AbandonProcessGroup|Debug)$/;

function dictIn(bytes: Uint8Array): Dict {
  try {
    const plist = parsePlist(bytes);
    return isDict(plist) ? plist : {};
  } catch (error) {
    return notCarried(`it is a property list that cannot be read: ${problemOf(error).message}`);
  }
}

/** The same job, in the one way that niwa would write it. */
function simplified({ Program, ...plist }: Dict): Dict {
  const { ProgramArguments: words, StartCalendarInterval: times } = plist;
  const isSaidTwice = Program === undefined || !isList(words) || words[0] === Program;
  const whole = {
    ...plist,
    ...(Program && (isSaidTwice ? { ProgramArguments: words ?? [Program] } : { Program })),
    ...(isList(times) && times.length === 1 && { StartCalendarInterval: times[0] }),
  };
  return Object.fromEntries(
    Object.entries(whole).filter(([key, value]) => value !== false || !OFF_ANYWAY.test(key)),
  );
}

/** A line is offered only if the plist that it comes to is the one that was read. */
function job(machine: Machine, bytes: Uint8Array): Line {
  const plist = simplified(dictIn(bytes));
  const { Label: label, KeepAlive, StartCalendarInterval: times } = plist;
  if (typeof label !== 'string' || !plist.ProgramArguments)
    notCarried('it is a property list, but not of a launchd job');
  const unsaid = (keys: readonly string[]): never =>
    notCarried(`niwa.service cannot say its ${keys.join(' or ')}`);
  if (isDict(KeepAlive)) unsaid(['KeepAlive']);
  if (isDict(times) && (times.Minute === undefined || times.Month !== undefined))
    unsaid(['StartCalendarInterval']);

  const { logs, ...rest } = jobInPlist(plist);
  const keepsLogs = plist.StandardOutPath === `${logs}/out.log`;
  const spec = keepsLogs ? { ...rest, logs } : rest;
  const ours = agentPlist(machine, label, { spec }) ?? {};
  const lost = Object.keys(plist).filter((key) => !sameValue(plist[key], ours[key]));
  const needed = lost.filter((key) => !INCIDENTAL.test(key));
  if (needed.length > 0) unsaid(needed);
  return {
    topic: 'services',
    form: { call: 'service', args: [], fields: { label, ...portable(machine, spec) } },
    caveat: lost.length > 0 ? `it is carried without its ${lost.join(' and ')}` : undefined,
  };
}

export default (): Importer => ({ job });
