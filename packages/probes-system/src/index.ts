import type { Kit, Machine, Services } from '@niwa/model';
import { systemCalls } from './calls.ts';
import { checklistProvider } from './checklist.ts';
import { hostsProvider } from './hosts.ts';
import { serviceProvider } from './services.ts';
import { hostnameProvider, loginShellProvider } from './settings.ts';

export { notify, Watcher } from './watcher.ts';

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
