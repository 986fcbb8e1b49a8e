import { UNTYPED } from '@niwa/kind';
import {
  type Declaration,
  type Kind,
  type Lookup,
  type Machine,
  type Observation,
  sameValue,
  textField,
} from '@niwa/model';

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
async function worldOf(machine: Machine, { spec }: Declaration): Promise<string> {
  const [major] = (await machine.facts.os()).split('.');
  const name = textField(spec, 'app');
  const app =
    name === undefined
      ? undefined
      : machine.files.follow(machine.locate(`/Applications/${name}.app`));
  return `macos ${major}${app ? ` · app ${Math.floor(app.modified / 1000)}` : ''}`;
}

function observe({ declared, acknowledged }: Lookup): Observation {
  if (!declared) return { status: 'absent' };
  if (acknowledged && acknowledged.context === declared.context)
    return { status: 'present', actual: { spec: declared.spec } };
  const [app, needs, command] = ['app', 'needs', 'command'].map((name) =>
    textField(declared.spec, name),
  );
  const pane = PRIVACY_PANES.get(needs ?? '');
  const link = pane
    ? `x-apple.systempreferences:com.apple.preference.security?Privacy_${pane}`
    : textField(declared.spec, 'open');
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
export function checklistProvider(machine: Machine, kind: 'permission' | 'manual'): Kind {
  return {
    name: kind,
    platforms: kind === 'permission' ? ['darwin'] : undefined,
    byHand: true,
    spec: UNTYPED,
    read: {
      resolve: async (declaration) => ({
        declared: { ...declaration, context: await worldOf(machine, declaration) },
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
}
