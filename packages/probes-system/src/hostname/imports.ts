import { type Importer, notCarried, type Origin } from '@niwa/kind/importing';
import { type Form, given } from '@niwa/model';

const NAMES: readonly string[] = ['ComputerName', 'HostName', 'LocalHostName'];

function outcomeOf(names: ReadonlyMap<string, string>): { form: Form } | { reason: string } {
  const [computer, host, name] = NAMES.map((which) => names.get(which));
  if (name === undefined)
    return { reason: 'niwa.hostname would also set LocalHostName, which the script leaves' };
  if (host !== undefined && host !== name)
    return { reason: 'niwa.hostname gives HostName and LocalHostName the same name' };
  if (computer === name) return { form: { call: 'hostname', args: [name] } };
  const fields = { name, ...(computer !== undefined && { computer_name: computer }) };
  return { form: { call: 'hostname', args: [], fields } };
}

/** A script's `scutil --set` lines are taken together, as one call says all of the names. */
export default function importer(): Importer {
  const said: { origin: Origin; which: string; name: string }[] = [];
  const namesWith = ({ when = true }: Origin): Map<string, string> =>
    new Map(
      said
        .filter(({ origin }) => given(when, origin.when ?? true) === true)
        .map(({ which, name }) => [which, name]),
    );
  return {
    macOnly: true,
    commands: {
      scutil({ args: [verb, which = '', name], origin }) {
        if (verb !== '--set' || name === undefined) return undefined;
        if (!NAMES.includes(which)) notCarried(`${which} is none of the machine's names`);
        said.push({ origin, which, name });
        return [];
      },
    },
    findings: () =>
      said.map(({ origin }) => ({ ...origin, topic: 'system', ...outcomeOf(namesWith(origin)) })),
  };
}
