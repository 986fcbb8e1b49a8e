import { bytesOf, sha256, tidySystemFile } from '@niwa/files';
import {
  defineKind,
  inTurn,
  type KindDefinition,
  type Surroundings,
  settingKind,
} from '@niwa/kind';
import {
  type Actual,
  type Attempt,
  type Claim,
  type Machine,
  observed,
  type Step,
  type Suggestion,
  sameValue,
  type Tools,
} from '@niwa/model';
import { asUser, confirmed } from '../administrator/confirmed.ts';
import { AGENT, plistFor, readAgent, writeAgent } from './agent.ts';
import { both, call, isEmpty, type Spec, spec } from './call.ts';
import { mappingInEffect, settingArguments } from './hidutil.ts';
import { type Remap, restrictedKeys } from './keys.ts';

function listed(remap: Remap): string {
  const pairs = Object.entries(remap).map(([from, to]) => `${from} as ${to}`);
  return pairs.sort().join(', ') || 'no mapping';
}

function describe({ now, at_login }: Spec): string {
  return sameValue(now, at_login)
    ? listed(now)
    : `${listed(now)} (after a restart, ${listed(at_login)})`;
}

/** At login it is hidutil by itself that sets the mapping, with none of the terminal's permissions. */
function permissionNotes(remap: Remap): string[] {
  const keys = restrictedKeys(remap);
  if (keys.length === 0) return [];
  return [
    `to remap ${keys.join(', ')}, add your terminal and /usr/bin/hidutil to Input Monitoring in System Settings, or macOS drops the whole mapping at login`,
  ];
}

async function look(
  machine: Machine,
  acknowledged?: Claim<Spec>,
): Promise<Actual<Spec> | undefined> {
  const [now, agent] = [await mappingInEffect(machine), readAgent(machine)];
  if (!agent && (isEmpty(now) || sameValue(now, acknowledged?.spec.now))) return undefined;
  const { remap: at_login = {}, edited } = agent ?? {};
  if (edited) return { spec: { now, at_login }, bytes: sha256(edited), content: edited };
  // A keyboard that is unplugged loses its mapping, which is nobody's choice.
  return isEmpty(now) ? { spec: both(at_login), inactive: true } : { spec: { now, at_login } };
}

async function write(
  machine: Machine,
  tools: Tools,
  { now, at_login }: Spec,
  plist = plistFor(at_login),
): Promise<Attempt> {
  const set = await confirmed(tools, asUser('hidutil', ...settingArguments(now)), {
    isDone: async () => sameValue(await mappingInEffect(machine), now),
    remedyFor: () =>
      'To map letters and symbols, give your terminal and /usr/bin/hidutil Input Monitoring.',
  });
  return set.status === 'tried' ? writeAgent(machine, tools.writer, plist) : set;
}

/** An agent that a person had edited comes back byte for byte. */
async function restore(
  machine: Machine,
  tools: Tools,
  { identity, found }: Step<Spec>,
): Promise<Attempt> {
  if (!found?.bytes) return write(machine, tools, found?.spec ?? both({}));
  const copy = bytesOf(machine.files, await tools.archive.open(identity, found.bytes));
  return write(machine, tools, found.spec, Buffer.from(copy).toString('latin1'));
}

/** The line takes what is in effect. If the agent lags, that is left pending. */
function suggestionFor({ spec, inactive, content }: Actual<Spec>): Suggestion | undefined {
  if (inactive) return undefined;
  const refusal = { verb: 'edit', value: spec };
  if (content) return { obstacle: `${AGENT} was edited; say the same in its line`, refusal };
  const forms = [{ call: call.name, args: [], fields: { remap: spec.now } }];
  const rewrite = { forms, declares: new Map([['', { spec: both(spec.now) }]]) };
  return { rewrite, refusal, acknowledges: { spec } };
}

export default function keyboard({ machine, files }: Surroundings): KindDefinition {
  const base = settingKind<Spec>({
    name: 'keyboard',
    platforms: ['darwin'],
    topic: 'The desktop',
    calls: [call],
    spec,
    identity: { occupies: () => files.identity?.occupies?.(AGENT, undefined) ?? { at: AGENT } },
    removable: true,
    read: async () => [(await look(machine))?.spec],
    write: (_key, value, tools) => write(machine, tools, value ?? both({})),
    describe,
  });

  return defineKind<Spec>({
    ...base,
    read: {
      ...base.read,
      resolve: (declared) => ({ declared, notes: permissionNotes(declared.spec.now) }),
      observe: (lookups) =>
        Promise.all(lookups.map(async (each) => observed(await look(machine, each.acknowledged)))),
      precious: ({ content }) => content !== undefined,
    },
    write: {
      ...base.write,
      reverse: (reversals, tools) => inTurn(reversals, ({ step }) => restore(machine, tools, step)),
      tidy: (_key, _step, writer) => tidySystemFile(machine, writer, AGENT),
    },
    show: {
      ...base.show,
      summarise: ({ actual, declared }) =>
        actual?.inactive && sameValue(actual.spec, declared.spec)
          ? 'not in effect just now'
          : undefined,
    },
    pull: { toSource: async ({ actual }) => actual && suggestionFor(actual) },
  });
}
