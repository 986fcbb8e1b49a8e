import { defineKind, type KindDefinition, type Surroundings } from '@niwa/kind';
import { type Actual, type Lookup, type Machine, type Observation, sameValue } from '@niwa/model';
import { manual, permission, spec, type Task } from './calls.ts';

const PRIVACY_PANES = new Map([
  ['accessibility', 'Accessibility'],
  ['full-disk', 'AllFiles'],
  ['full-disk-access', 'AllFiles'],
  ['screen-recording', 'ScreenCapture'],
  ['microphone', 'Microphone'],
  ['camera', 'Camera'],
  ['input-monitoring', 'ListenEvent'],
]);

/** The world that a tick holds for: macOS resets permissions at an upgrade, and when an app is replaced. */
async function worldOf(machine: Machine, { app: name }: Task): Promise<string> {
  const [major] = (await machine.facts.os()).split('.');
  const app =
    name === undefined
      ? undefined
      : machine.files.follow(machine.locate(`/Applications/${name}.app`));
  return `macos ${major}${app ? ` · app ${Math.floor(app.modified / 1000)}` : ''}`;
}

function observe({ declared, acknowledged }: Lookup<Task>): Observation<Actual<Task>> {
  if (!declared) return { status: 'absent' };
  if (acknowledged && acknowledged.context === declared.context)
    return { status: 'present', actual: { spec: declared.spec } };
  const { app, needs, command, open } = declared.spec;
  const pane = PRIVACY_PANES.get(needs ?? '');
  const link = pane
    ? `x-apple.systempreferences:com.apple.preference.security?Privacy_${pane}`
    : open;
  const task = app ? `allow ${app} under ${needs} in System Settings` : 'for you to do';
  const remedy =
    [link && `open: ${link}`, command && `run: ${command}`].filter(Boolean).join('   ') ||
    undefined;
  return {
    status: 'manual',
    problem: {
      message: acknowledged ? `${task}, again: macOS or the app has changed` : task,
      remedy,
    },
  };
}

/** Steps that only a person can take. A tick is an acknowledgement, and the only sign that one is done. */
export default function checklist({ machine }: Surroundings): KindDefinition[] {
  const common: Omit<KindDefinition<Task>, 'name'> = {
    topic: 'The checklist',
    byHand: true,
    spec,
    read: {
      resolve: async (declaration) => ({
        declared: { ...declaration, context: await worldOf(machine, declaration.spec) },
      }),
      observe: async (lookups) => lookups.map(observe),
      holds: (claim, state) => sameValue(claim.spec, state.spec),
    },
    write: {
      rehearses: true,
      apply: async () => undefined,
    },
    show: {
      describe: ({ context }) => (context ? `a step, on ${context}` : 'ticked'),
    },
  };
  return [
    defineKind({ ...common, name: 'permission', platforms: ['darwin'], calls: [permission] }),
    defineKind({ ...common, name: 'manual', calls: [manual] }),
  ];
}
