import { isIP } from 'node:net';
import { inTurn, runAll, UNTYPED } from '@niwa/kind';
import { type Claim, type Kind, type Machine, observed, textField } from '@niwa/model';
import { addressOf, entryFor, swapsFor } from './hosts-file.ts';
import { inverse, swapped, swapsIn } from './swaps.ts';
import { editSystemFile, ROOT_SECONDS, readSystemFile } from './system-file.ts';

const HOSTS = '/etc/hosts';
const THE_SYSTEMS_OWN = ['localhost', 'broadcasthost'];

const addressIn = (claim: Claim | null | undefined): string | undefined =>
  textField(claim?.spec, 'address')?.toLowerCase();

export function hostsProvider(machine: Machine): Kind {
  const read = (): string => readSystemFile(machine, HOSTS);

  const change: Kind['write']['apply'] = (changes, { writer }) =>
    inTurn(changes, ({ effect }) =>
      editSystemFile(machine, writer, HOSTS, (text) => swapped(text, swapsIn(effect))),
    );

  return {
    name: 'hosts',
    platforms: ['darwin'],
    spec: UNTYPED,
    identity: {
      normalise: (key) => key.toLowerCase(),
    },
    read: {
      async observe(lookups) {
        const text = read();
        return lookups.map(({ key, declared, acknowledged }) => {
          // With no line to declare it, only the very entry that niwa made is niwa's.
          const line = entryFor(text, key, addressIn(declared ?? acknowledged), !declared)?.replace(
            /\r?\n$/,
            '',
          );
          if (line === undefined) return { status: 'absent' };
          return observed({
            spec: { address: addressOf(line) },
            content: Buffer.from(`${line}\n`, 'latin1'),
          });
        });
      },
      holds: (claim, state) => addressIn(claim) === addressIn(state),
    },
    write: {
      mayPrompt: true,
      batchSize: 1,
      removable: (key) => !THE_SYSTEMS_OWN.includes(key),
      prepare({ identity, key, declared, acknowledged, removal }, archive) {
        const text = read();
        const previous = archive.keep(identity, Buffer.from(text, 'latin1'));
        const [address, old] = [addressIn(declared), addressIn(acknowledged)];
        // An address of the other family would go on answering beside the new one.
        const isStale = old && isIP(old) !== isIP(address ?? '') && entryFor(text, key, old, true);
        const out = isStale ? swapsFor(text, key, undefined, old) : [];
        const swaps = [
          ...out,
          ...swapsFor(swapped(text, out) ?? text, key, removal ? undefined : address, address),
        ];
        return { HostsEdited: { previous, swaps } };
      },
      apply: change,
      remove: change,
      reverse: (reversals, { writer }) =>
        inTurn(reversals, ({ key, step: { effect, found, made } }) =>
          // The recorded swaps keep a line's place and spacing. If it has been edited since, the entry is just set.
          editSystemFile(
            machine,
            writer,
            HOSTS,
            (text) =>
              swapped(text, inverse(swapsIn(effect))) ??
              swapped(text, swapsFor(text, key, addressIn(found), addressIn(made ?? found))),
          ),
        ),
      async finish(_changed, writer) {
        const asRoot = { asRoot: true, seconds: ROOT_SECONDS };
        const { status } = await runAll(writer, [
          { ...asRoot, program: 'dscacheutil', args: ['-flushcache'] },
          { ...asRoot, program: 'killall', args: ['-HUP', 'mDNSResponder'] },
        ]);
        return status === 'tried'
          ? []
          : ['The DNS cache was not flushed, so old answers may last a while.'];
      },
    },
    show: {
      describe: (claim) => addressIn(claim) ?? 'no entry',
    },
    pull: {
      async toSource({ key, actual }) {
        const address = addressIn(actual);
        if (!actual || !address) return undefined;
        const forms = [{ call: 'hosts', args: [], fields: { [key]: address }, shared: true }];
        return {
          rewrite: { forms, declares: new Map([[key, actual]]) },
          refusal: { verb: 'edit', value: address },
        };
      },
    },
  };
}
