import type { Form } from '@niwa/model';
import { type Finding, notCarried, type Origin } from '../finding.ts';

const NAMES: readonly string[] = ['ComputerName', 'HostName', 'LocalHostName'];

/** What a script's `scutil --set` lines come to together, as one call says all of the names. */
export class Names {
  readonly #origins: Origin[] = [];
  readonly #names = new Map<string, string>();

  set(origin: Origin, which: string, name: string): void {
    if (!NAMES.includes(which)) notCarried(`${which} is none of the machine's names`);
    this.#origins.push(origin);
    this.#names.set(which, name);
  }

  findings(): Finding[] {
    const outcome = this.#outcome();
    return this.#origins.map((origin) => ({ ...origin, topic: 'system', ...outcome }));
  }

  #outcome(): { form: Form } | { reason: string } {
    const [computer, host, name] = NAMES.map((which) => this.#names.get(which));
    if (name === undefined)
      return { reason: 'niwa.hostname would also set LocalHostName, which the script leaves' };
    if (host !== undefined && host !== name)
      return { reason: 'niwa.hostname gives HostName and LocalHostName the same name' };
    if (computer === name) return { form: { call: 'hostname', args: [name] } };
    const fields = { name, ...(computer !== undefined && { computer_name: computer }) };
    return { form: { call: 'hostname', args: [], fields } };
  }
}
