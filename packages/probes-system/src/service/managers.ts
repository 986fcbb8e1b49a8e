import type { Machine } from '@niwa/model';
import { Launchd } from './launchd.ts';
import type { Manager } from './manager.ts';
import { Systemd } from './systemd.ts';

export function managerOf(machine: Machine): Manager {
  return machine.platform === 'darwin' ? new Launchd(machine) : new Systemd(machine);
}
