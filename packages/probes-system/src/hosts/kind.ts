import { isIP } from 'node:net';
import { inverse, readSystemFile, swapped } from '@niwa/files';
import {
  defineCall,
  defineKind,
  documentKind,
  type Edit,
  type KindDefinition,
  refuse,
  runAll,
  type Surroundings,
} from '@niwa/kind';
import { mergeResults, type Writer } from '@niwa/model';
import * as z from 'zod';
import { asRoot } from '../administrator/confirmed.ts';
import { refusedBy } from '../administrator/refusal.ts';
import { swapsIn } from '../administrator/stored-swaps.ts';
import { addressIn, type Entry, entryIn, swapsTo } from './hosts-file.ts';

const HOSTS = '/etc/hosts';
const THE_SYSTEMS_OWN = ['localhost', 'broadcasthost'];

const call = defineCall({
  name: 'hosts',
  doc: 'Entries in `/etc/hosts`, each as a name = its address. Other lines stay as they are.',
  parameters: () => ({
    entries: z
      .record(z.string(), z.string().refine(isIP, 'an IP address'))
      .refine((table) => Object.keys(table).length > 0, 'a table of at least one name = address'),
  }),
  invoke(scope, { entries }) {
    const results = Object.entries(entries).map(([key, address]) => {
      if (!/^\w[\w.-]*$/.test(key)) refuse({ message: `"${key}" is not a host's name`, mark: key });
      return scope.declare({ kind: 'hosts', key, spec: { address }, privileged: true });
    });
    return { result: mergeResults(results) };
  },
});

function edited(text: string, { key, wanted, acknowledged, undoing }: Edit<Entry>): string {
  // A step's swaps know a line's place, the names that shared it, and an address of the other family.
  const swaps = undoing && swapsIn(undoing.effect);
  return (
    (swaps && swapped(text, inverse(swaps))) ??
    swapped(text, swapsTo(text, key, wanted?.spec, acknowledged?.spec)) ??
    text
  );
}

async function flushCache(writer: Writer): Promise<string[]> {
  const { status } = await runAll(writer, [
    asRoot('dscacheutil', '-flushcache'),
    asRoot('killall', '-HUP', 'mDNSResponder'),
  ]);
  return status === 'tried'
    ? []
    : ['The DNS cache was not flushed, so old answers may last a while.'];
}

export default function hosts({ machine }: Surroundings): KindDefinition {
  const base = documentKind<Entry>(machine, {
    name: 'hosts',
    platforms: ['darwin'],
    topic: 'As an administrator',
    calls: [call],
    spec: z.object({ address: z.string() }),
    identity: { normalise: (key) => key.toLowerCase() },
    privileged: () => true,
    fileOf: () => HOSTS,
    parse: (text) => (known) => entryIn(text, known),
    set: (text, edits) => edits.reduce(edited, text),
    same: (a, b) => addressIn(a) === addressIn(b),
    describe: addressIn,
    form: (key, { address }) => ({
      call: 'hosts',
      args: [],
      fields: { [key]: address },
      shared: true,
    }),
    removable: (key) => !THE_SYSTEMS_OWN.includes(key),
  });

  return defineKind<Entry>({
    ...base,
    write: {
      ...base.write,
      prepare({ key, declared, acknowledged, removal }) {
        const text = readSystemFile(machine, HOSTS) ?? '';
        const swaps = swapsTo(text, key, removal ? undefined : declared.spec, acknowledged?.spec);
        return { HostsEdited: { swaps } };
      },
      finish: (_steps, writer) => flushCache(writer),
    },
    pull: refusedBy(addressIn, base.pull),
  });
}
