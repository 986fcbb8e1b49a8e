import { defineKind, type KindDefinition, lacking, lockOf, type Surroundings } from '@niwa/kind';
import {
  type Claim,
  type Lookup,
  NiwaError,
  type Observation,
  observed,
  type ReadOptions,
  type Suggestion,
} from '@niwa/model';
import { normalPath, openPlace, taboo } from '../folders/place.ts';
import { askEachUpstream, observeEach } from '../programs/hooks.ts';
import { downloadCall } from './call.ts';
import { askServer } from './fetch.ts';
import { asFound, type Found, readFolder, readUnpackedFile, satisfies } from './observe.ts';
import { downloadPinning, hashFor } from './pins.ts';
import { DOWNLOAD, type Spec, spec } from './spec.ts';
import { downloadWriting } from './writing.ts';

const CURL = { program: 'curl', remedy: "Install curl with your system's package manager." };

const octal = (mode: number): string => mode.toString(8).padStart(3, '0');

async function observe(
  { machine, files }: Surroundings,
  lookup: Lookup<Spec>,
  readOptions: ReadOptions,
): Promise<Observation<Found>> {
  const { identity, key, declared, acknowledged } = lookup;
  const stat = machine.files.stat(machine.locate(key));
  const [seen] = await files.read.observe([{ identity, key }], readOptions);
  if (seen && 'problem' in seen) return seen;
  const isUnpacked = stat?.type === 'directory' && (declared ?? acknowledged)?.spec.unpack;
  const file = seen?.status === 'present' ? asFound(seen.actual, stat?.mode) : undefined;
  const actual = isUnpacked
    ? readFolder(machine, lookup)
    : file && (readUnpackedFile(machine, lookup, file) ?? file);

  if (!declared || (actual && satisfies(declared, actual))) return observed(actual);
  const problem = taboo(machine, key);
  return problem ? { status: 'unknown', problem } : (lacking(machine, CURL) ?? observed(actual));
}

function describe({ spec: { url, unpack, mode }, bytes, context }: Claim<Spec>): string {
  const hash = (digest = ''): string => `sha256 ${digest.slice(0, 12)}`;
  const withMode = mode === undefined ? '' : `, mode ${octal(mode)}`;
  if (url) return `${url}${context ? `, ${hash(context)}` : ''}${unpack ? ', unpacked' : withMode}`;
  if (unpack) return 'a folder, or an unpacked file';
  if (bytes) return `a file, ${hash(bytes)}${withMode}`;
  return context ? `a link to ${context}` : 'something that is not a file';
}

/** A line can say another mode, but no other bytes. */
function toSource(key: string, declared: Claim<Spec>, actual: Found): Suggestion {
  const { mode } = actual.spec;
  if (mode === undefined || actual.bytes !== declared.bytes) {
    const obstacle = `${actual.changed ?? 'it'} is not as it was downloaded, which no line can say`;
    return { obstacle, refusal: { verb: 'edit', value: actual.bytes } };
  }
  const state = { spec: { ...declared.spec, mode } };
  return {
    rewrite: {
      forms: [{ call: DOWNLOAD, args: [key], fields: { mode: octal(mode) } }],
      declares: new Map([[key, state]]),
    },
    acknowledges: { ...state, bytes: declared.bytes, context: declared.context },
    refusal: { verb: 'edit', value: mode },
  };
}

/** Files and archives from the web. */
export default function downloads(surroundings: Surroundings): KindDefinition {
  const { machine } = surroundings;
  return defineKind<Spec, Found>({
    name: DOWNLOAD,
    spec,
    topic: 'Clones and downloads',
    calls: [downloadCall(surroundings)],
    imports: () => import('./imports.ts'),
    pin: downloadPinning(machine),
    identity: {
      normalise: (key) => normalPath(machine, key),
      occupies: (key, claim) => ({
        ...openPlace(surroundings, key),
        contents: claim?.spec.unpack ? undefined : 'owned',
      }),
    },
    read: {
      // Only unpacking shows what is in an archive, so until the pin moves, the last time stands for it.
      resolve(declaration, acknowledged) {
        const context = hashFor(lockOf(machine), declaration);
        if (!context) {
          throw new NiwaError('config', {
            message: 'its address is not pinned in niwa.lock',
            remedy: `Run \`niwa update ${declaration.key}\`.`,
          });
        }
        const known =
          acknowledged?.spec.unpack && acknowledged.context === context ? acknowledged : undefined;
        const bytes = declaration.spec.unpack ? known?.bytes : context;
        return { declared: { ...declaration, context, bytes } };
      },
      observe: (lookups, readOptions) =>
        observeEach(lookups, (lookup) => observe(surroundings, lookup, readOptions)),
      holds: satisfies,
      precious: () => true,
    },
    write: downloadWriting(surroundings),
    show: {
      describe,
      summarise({ declared, actual, acknowledged }) {
        if (actual?.changed) return `${actual.changed} is not as it was unpacked`;
        if (actual && !(acknowledged && satisfies(acknowledged, actual))) return undefined;
        return `download ${describe(declared)}`;
      },
    },
    pull: {
      toSource: async ({ key, declared, actual }) =>
        declared && actual && toSource(key, declared, actual),
    },
    upstream: (declarations) =>
      askEachUpstream(declarations, ({ spec: { url = '' } }) => askServer(machine, url)),
  });
}
