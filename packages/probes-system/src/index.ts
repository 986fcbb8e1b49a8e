import type { Kit, Machine, Services } from '@niwa/model';
import { systemCalls } from './calls.ts';
import { checklistProvider } from './checklist.ts';
import { hostnameProvider } from './hostname.ts';
import { hostsProvider } from './hosts.ts';
import { loginShellProvider } from './login-shell.ts';
import { serviceProvider } from './services.ts';

export { notify, tryNotifying, Watcher } from './watcher.ts';

/** launchd agents, the machine's own settings, and the checklist. */
export function systemKit(machine: Machine, { files }: Pick<Services, 'files'>): Kit {
  return {
    providers: [
      serviceProvider(machine, files),
      hostsProvider(machine),
      hostnameProvider(machine),
      loginShellProvider(machine),
      checklistProvider(machine, 'permission'),
      checklistProvider(machine, 'manual'),
    ],
    calls: systemCalls,
  };
}
