import type { KindDefinition, Surroundings } from '@niwa/kind';
import { lastLines, type Machine, NiwaError } from '@niwa/model';
import { asRoot, asUser } from '../administrator/confirmed.ts';
import { switchKind } from '../administrator/switch.ts';

const VARIABLE = 'StartupMute';

async function chimes({ query }: Machine): Promise<boolean> {
  const { failure, stdout, stderr } = await query(asUser('nvram', VARIABLE));
  const muted = /\t%0([01])$/m.exec(stdout)?.[1];
  // Until it is first turned there is no such variable.
  if (muted || stderr.includes('not found')) return muted !== '1';
  throw new NiwaError('machine', {
    message: `it could not be read: ${failure ?? `${VARIABLE} is neither %00 nor %01`}`,
    output: lastLines(stdout + stderr),
  });
}

export default function startupChime({ machine }: Surroundings): KindDefinition {
  return switchKind({
    name: 'startup_chime',
    doc: 'Whether the Mac makes a sound as it starts.',
    usual: true,
    imports: () => import('./imports.ts'),
    read: () => chimes(machine),
    turn: (on) => asRoot('nvram', `${VARIABLE}=${on ? '%00' : '%01'}`),
  });
}
