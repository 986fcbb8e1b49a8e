import { type KindDefinition, outputOf, type Surroundings } from '@niwa/kind';
import { type Machine, NiwaError } from '@niwa/model';
import { asRoot, asUser } from '../administrator/confirmed.ts';
import { onOrOff, switchKind } from '../administrator/switch.ts';

/** systemsetup would want root even to tell. A service that was never turned is not listed. */
async function isOn(machine: Machine): Promise<boolean> {
  const text = await outputOf(machine, asUser('launchctl', 'print-disabled', 'system'));
  const word = /"com\.openssh\.sshd" => (\w+)/.exec(text)?.[1] ?? 'disabled';
  // Older systems say whether it is disabled.
  if (!text.includes('disabled services') || !/^(enabled|false|disabled|true)$/.test(word))
    throw new NiwaError('machine', { message: 'launchctl did not say whether it is on' });
  return word === 'enabled' || word === 'false';
}

export default function remoteLogin({ machine }: Surroundings): KindDefinition {
  return switchKind({
    name: 'remote_login',
    doc: 'Whether this Mac can be logged in to over SSH.',
    usual: false,
    imports: () => import('./imports.ts'),
    read: () => isOn(machine),
    turn: (on) => asRoot('systemsetup', '-f', '-setremotelogin', onOrOff(on)),
    remedyFor: (output) =>
      output.includes('Full Disk Access')
        ? 'Give your terminal Full Disk Access in System Settings, or turn it there under Sharing.'
        : undefined,
  });
}
