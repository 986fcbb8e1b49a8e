import type { KindDefinition, Surroundings } from '@niwa/kind';
import checklist from './checklist/kind.ts';
import hostname from './hostname/kind.ts';
import hosts from './hosts/kind.ts';
import loginShell from './login-shell/kind.ts';
import service from './service/kind.ts';

/** launchd agents, the machine's own settings, and the checklist. */
export default function kinds(surroundings: Surroundings): KindDefinition[] {
  return [service, hosts, hostname, loginShell, checklist].flatMap((make) => make(surroundings));
}
