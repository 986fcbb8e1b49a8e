import { isIP } from 'node:net';
import {
  type Attempt,
  type Claim,
  effectFields,
  inTurn,
  type Machine,
  observed,
  type Provider,
  runAll,
  type Tools,
  textField,
} from '@niwa/model';
import * as z from 'zod';
import { addressOf, type Swap, swapped, swapsFor } from './hosts-file.ts';
import { ROOT_SECONDS, readSystemFile, writeSystemFile } from './system-file.ts';

const HOSTS = '/etc/hosts';
const THE_SYSTEMS_OWN = ['localhost', 'broadcasthost'];

const storedSwaps = z.array(z.tuple([z.string(), z.string()])).catch([]);
const addressIn = (claim: Claim | null | undefined): string | undefined =>
  textField(claim?.spec, 'address')?.toLowerCase();

export function hostsProvider(machine: Machine): Provider {
  const read = (): string => readSystemFile(machine, HOSTS);

  /** The recorded swaps keep a line's place and spacing. If it has been edited since, the entry is just set. */
  const write = (
    { writer }: Tools,
    swaps: readonly Swap[],
    otherwise: (text: string) => Swap[],
  ): Promise<Attempt> => {
    const text = read();
    return writeSystemFile(
      machine,
      writer,
      HOSTS,
      swapped(text, swaps) ?? swapped(text, otherwise(text)) ?? text,
    );
  };

  const change: Provider['apply'] = (changes, tools) =>
    inTurn(changes, ({ effect }) =>
      write(tools, storedSwaps.parse(effectFields(effect).swaps), () => []),
    );

  return {
    kind: 'hosts',
    macOnly: true,
    mayPrompt: true,
    batchSize: 1,
    normalise: (key) => key.toLowerCase(),
    async observe(subjects) {
      const text = read();
      return subjects.map(({ key, declared, acknowledged }) => {
        // With no line to declare it, only the very entry that niwa made is niwa's.
        const address = addressOf(text, key, addressIn(declared ?? acknowledged), !declared);
        return observed(address === undefined ? undefined : { spec: { address } });
      });
    },
    holds: (claim, state) => addressIn(claim) === addressIn(state),
    removable: (key) => !THE_SYSTEMS_OWN.includes(key),
    describe: (claim) => addressIn(claim) ?? 'no entry',

    prepare({ identity, key, declared, acknowledged, removal }, archive) {
      const text = read();
      const previous = archive.keep(identity, Buffer.from(text, 'latin1'));
      const [address, old] = [addressIn(declared), addressIn(acknowledged)];
      // An address of the other family would go on answering beside the new one.
      const isStale = old && isIP(old) !== isIP(address ?? '') && addressOf(text, key, old, true);
      const out = isStale ? swapsFor(text, key, undefined, old) : [];
      const swaps = [
        ...out,
        ...swapsFor(swapped(text, out) ?? text, key, removal ? undefined : address, address),
      ];
      return { HostsEdited: { previous, swaps } };
    },
    apply: change,
    remove: change,
    reverse: (reversals, tools) =>
      inTurn(reversals, ({ key, step }) => {
        const back = storedSwaps
          .parse(effectFields(step.effect).swaps)
          .map(([from, to]): Swap => [to, from])
          .reverse();
        return write(tools, back, (text) =>
          swapsFor(text, key, addressIn(step.found), addressIn(step.made ?? step.found)),
        );
      }),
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

    async toSource({ key, actual }) {
      const address = addressIn(actual);
      if (!actual || !address) return undefined;
      const forms = [{ call: 'hosts', args: [], fields: { [key]: address }, shared: true }];
      return {
        rewrite: { forms, declares: new Map([[key, actual]]) },
        refusal: { verb: 'edit', value: address },
      };
    },
  };
}
