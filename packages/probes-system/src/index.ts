import type { KindDefinition, Surroundings } from '@niwa/kind';
import { systemCalls } from './calls.ts';
import { checklistProvider } from './checklist.ts';
import { hostnameProvider } from './hostname.ts';
import { hostsProvider } from './hosts.ts';
import { loginShellProvider } from './login-shell.ts';
import { serviceProvider } from './services.ts';

/** launchd agents, the machine's own settings, and the checklist. */
export default function kinds({ machine, files }: Surroundings): KindDefinition[] {
  return [
    { ...serviceProvider(machine, files), calls: systemCalls },
    hostsProvider(machine),
    hostnameProvider(machine),
    loginShellProvider(machine),
    checklistProvider(machine, 'permission'),
    checklistProvider(machine, 'manual'),
  ];
}
