// The settings as they stood when niwa last had them, for pull to compare with.
import { ensureFolder, readText, replaceFile } from '@niwa/files';
import {
  type CredentialScan,
  type Dict,
  field,
  isDict,
  type Machine,
  mapEntries,
  tag,
  untag,
  type Value,
  type Writer,
  withoutSecretNames,
} from '@niwa/model';
import { digested, type Snapshot, settingsOf } from './differences.ts';

const fileOf = ({ paths }: Machine): string => `${paths.state}/baseline.json`;

/** niwa 0.1 kept data and dates as debug text, and integers that JSON cannot hold. Neither is a setting. */
function untagged(stored: Value): Value {
  const entries = field(stored, 'Map');
  if (isDict(entries)) return mapEntries(entries, untagged);
  const text = JSON.stringify(stored);
  return /"Str":"(Data|Date|Uid)\(|"Int":-?\d{16}/.test(text) && !text.includes('tile-data')
    ? new Uint8Array()
    : untag(stored);
}

function storedText(machine: Machine): string | undefined {
  try {
    return readText(machine.files, fileOf(machine));
  } catch {
    return undefined;
  }
}

/** It is only a point of comparison, so one that cannot be read is started again. */
export function readBaseline(machine: Machine): Snapshot {
  try {
    const domains = field(JSON.parse(storedText(machine) ?? '{}'), 'domains');
    const entries = Object.entries(isDict(domains) ? domains : {});
    const stored = (values: Value): Dict => (isDict(values) ? mapEntries(values, untagged) : {});
    return new Map(entries.map(([domain, values]) => [domain, settingsOf(domain, stored(values))]));
  } catch {
    return new Map();
  }
}

export async function writeBaseline(
  machine: Machine,
  { files }: Writer,
  baseline: Snapshot,
  scan: CredentialScan | undefined,
): Promise<void> {
  const domains = mapEntries(Object.fromEntries(baseline), (values, domain) =>
    mapEntries(withoutSecretNames(scan, values), (value, name) =>
      tag(digested({ domain, path: [name] }, value)),
    ),
  );
  // One that an earlier niwa wrote, with its texts in clear, is replaced even if nothing has moved.
  const text = JSON.stringify({ domains }, null, 2);
  if (baseline.size === 0 || text === storedText(machine)) return;
  ensureFolder(machine.files, files, machine.paths.state, 0o700);
  await replaceFile(files, fileOf(machine), text, 0o600);
}
