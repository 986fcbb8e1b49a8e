import { readSystemFile } from '@niwa/files';
import {
  documentKind,
  type Edit,
  type KindDefinition,
  type Known,
  lacking,
  type Surroundings,
} from '@niwa/kind';
import {
  type Actual,
  type Claim,
  effectFields,
  holdsCredential,
  type Identity,
  type Location,
  type Value,
} from '@niwa/model';
import { crossingsIn, withoutCrossing } from '../block/crossing.ts';
import { holdsSecret, markPart } from '../entries/secret-marks.ts';
import { addressOf, fileOf, keyOf, normalKey, type Path } from '../shared/address.ts';
import { lineupOf } from '../shared/lineup.ts';
import {
  isPlacementUnrecorded,
  moveOf,
  placementResolver,
  unrecordedOrder,
  withPlacement,
} from '../shared/placement.ts';
import { placer, refuseOwnFiles } from '../shared/sharing.ts';
import { keysCall } from './calls.ts';
import { Followed } from './follow.ts';
import type { Format, Parser } from './format.ts';
import { inStoredOrder, orderedLike, ordersClash, withoutUnordered } from './order.ts';
import { cachingParses } from './parse-cache.ts';
import { markRestored } from './restored-bytes.ts';
import { type Secrecy, type SecretKey, secrecyOf, secretKeysIn } from './secrecy.ts';
import { revealed } from './secrets.ts';
import { showing } from './showing.ts';
import { bearsSecret, hidden, keyHolds, type Spec, spec, specFor } from './spec.ts';
import { type Keys, readKeys } from './text.ts';
import { KeyRewrites } from './to-source.ts';
import { sameMeaning, valueAt } from './values.ts';

const EFFECT = 'KeyEdited';

/** The tables above a key, innermost first. */
const tablesAbove = (path: Path): Path[] => path.slice(1).map((_, up) => path.slice(0, -1 - up));

function tableOf(key: string): string {
  const { file, path } = addressOf(key);
  return keyOf({ file, path: path.slice(0, -1) });
}

/** Those that the step which is being taken back made. */
function spareTables({ key, undoing }: Edit<Spec>): Path[] {
  const made = undoing && effectFields(undoing.effect).tables;
  return typeof made === 'number' ? tablesAbove(addressOf(key).path).slice(0, made) : [];
}

/** The keys of the files of one format. */
export function keysKind(
  { machine, vault, scan }: Surroundings,
  plainFormat: Format,
): KindDefinition<Spec> {
  const format = cachingParses(plainFormat);
  const followed = new Followed(machine, format);
  const placeOf = placer(machine);
  /** Each file as it was last read. A step is prepared just after that. */
  const latest = new Map<string, Keys>();
  const declaredSecrets = new Map<Identity, Claim>();
  let secretKeys: readonly SecretKey[] = [];
  const declaredSpecs = new Map<string, Spec>();
  /** A line that declares keys of each table. A followed key joins it, so as to stand among them. */
  const tableLines = new Map<string, Location | undefined>();
  const rewritesByFile = new WeakMap<Keys, KeyRewrites>();
  const withLinePlacement = placementResolver(async (key, lineup, { acknowledged }) => {
    const file = fileOf(key);
    const text = readSystemFile(machine, file) ?? '';
    const { value, layout } = await readKeys(format, text, file);
    return withoutCrossing(
      withoutUnordered(format, value, layout),
      crossingsIn(text, lineup, acknowledged),
    );
  });
  const secrecies = new WeakMap<Keys, Secrecy>();

  function secrecyIn(file: string, keys: Keys): Secrecy {
    const secrecy =
      secrecies.get(keys) ?? secrecyOf({ machine, scan }, file, keys.value, secretKeys);
    secrecies.set(keys, secrecy);
    return secrecy;
  }

  /** A person may have copied a secret to another key, or put a credential of their own there. */
  function isConfidential(keys: Keys, { key, acknowledged }: Known<Spec>, value: Value): boolean {
    const { file, path } = addressOf(key);
    const secrecy = secrecyIn(file, keys);
    return (
      holdsCredential(scan, path.join('.'), value) ||
      secrecy.isCopy(value) ||
      (!acknowledged && secrecy.wasSecret(path))
    );
  }

  function actualIn(
    keys: Keys,
    { key, declared, acknowledged }: Known<Spec>,
  ): Actual<Spec> | undefined {
    const { path } = addressOf(key);
    keys.vet(path, declared?.spec.value);
    const stored = valueAt(keys.value, path);
    if (stored === undefined)
      return declared?.spec.absent ? { spec: specFor(format, undefined) } : undefined;
    const like = (declared ?? acknowledged)?.spec.value;
    const value = format.understand?.(stored, like) ?? stored;
    const isHidden =
      bearsSecret(declared) ||
      bearsSecret(acknowledged) ||
      (!sameMeaning(value, like) && isConfidential(keys, { key, acknowledged }, value));
    const actual = isHidden
      ? hidden(format, value)
      : { spec: specFor(format, value, keys.spellings?.get(path[0] ?? '')) };
    // A first apply replaces another value, but leaves the same one in another order to a person.
    const isUnvouched = acknowledged ? !acknowledged.spec.order : sameMeaning(value, like);
    const reordered = isUnvouched && lineupOf(declared) && ordersClash(format, like, value);
    const flagged = reordered ? { ...actual, spec: { ...actual.spec, reordered } } : actual;
    return withPlacement(flagged, declared, keys.layout);
  }

  /** What an edit writes. A secret's text and a value from the journal both come with sorted tables. */
  function valueFor({ wanted, content, undoing }: Edit<Spec>, parser: Parser): Value | undefined {
    const { value: said, order = [] } = wanted?.spec ?? {};
    const value = content ? parser.literal(Buffer.from(content).toString()) : said;
    return value && (undoing ? inStoredOrder(format, value, order) : orderedLike(value, said));
  }

  const base = documentKind<Spec>(machine, {
    name: format.kind,
    topic: 'Shared files',
    calls: [keysCall(machine, format, followed)],
    spec,
    identity: {
      normalise: (key) => normalKey(machine, key, format.fold),
      occupies: (key) => placeOf(addressOf(key)),
    },
    fileOf,
    bearsSecret,
    holdsSecret: (file, acknowledged) => holdsSecret(machine, file, { acknowledged }),
    async parse(text, file) {
      refuseOwnFiles(machine, file);
      const keys = await readKeys(format, text, file);
      latest.set(file, keys);
      return (known) => actualIn(keys, known);
    },
    async set(text, edits, file) {
      const parser = await format.load();
      const settings = edits.map((edit) => ({
        path: addressOf(edit.key).path,
        value: valueFor(edit, parser),
      }));
      const names = edits.flatMap(({ wanted }) => wanted?.spec.name ?? wanted?.spec.bare ?? []);
      const spellings = new Map(names.map((name) => [format.fold?.(name) ?? name, name]));
      return (await readKeys(format, text, file)).with(settings, {
        spare: edits.flatMap(spareTables),
        spellings,
        original: edits[0]?.original,
        lineup: lineupOf(edits[0]?.wanted),
        moves: edits.flatMap(({ wanted }) => moveOf(wanted) ?? []),
      });
    },
  });

  return {
    ...base,
    read: {
      ...base.read,
      async resolve(winner, acknowledged, readOptions) {
        declaredSpecs.set(winner.key, winner.spec);
        if (!winner.unit?.host) tableLines.set(tableOf(winner.key), winner.location);
        const declared = await withLinePlacement(winner, acknowledged, readOptions);
        if (!bearsSecret(declared)) return { declared };
        return {
          declared: await revealed(vault, format, declared, acknowledged, readOptions.reveal),
        };
      },
      async observe(lookups, readOptions) {
        const lack = lacking(machine, format.needs);
        if (lack) return lookups.map(() => lack);
        for (const { identity, declared } of lookups)
          if (declared && bearsSecret(declared)) declaredSecrets.set(identity, declared);
        secretKeys = secretKeysIn([...readOptions.acknowledged, ...declaredSecrets]);
        return base.read.observe(lookups, readOptions);
      },
      holds: (claim, state) => keyHolds(format, claim, state),
      precious: ({ spec: { reordered, placement } }) =>
        reordered === true || placement !== undefined,
    },
    write: {
      ...base.write,
      rehearses: true,
      reverse: async (reversals, tools) =>
        markRestored(machine, reversals, await base.write.reverse?.(reversals, tools)),
      async forget(key, acknowledged, { files }) {
        if (!bearsSecret(acknowledged)) return;
        const address = addressOf(key);
        const keys = latest.get(address.file);
        if (!keys || valueAt(keys.value, address.path) !== undefined)
          await markPart(machine, files, address);
      },
      prepare({ key }) {
        const { file, path } = addressOf(key);
        const missing = tablesAbove(path).filter(
          (each) => valueAt(latest.get(file)?.value, each) === undefined,
        );
        return missing.length > 0 ? { [EFFECT]: { tables: missing.length } } : EFFECT;
      },
    },
    show: showing(format),
    pull: {
      family: fileOf,
      async enumerate(all) {
        return (all ? [] : await followed.changes()).flatMap(([address, keys]) => {
          const key = keyOf(address);
          latest.set(address.file, keys);
          // An identity is shown and stored, so one that has a secret in it cannot even be held back.
          if (secrecyIn(address.file, keys).isCopy(address.path)) return [];
          return { key, actual: actualIn(keys, { key }) };
        });
      },
      async toSource(found) {
        const address = addressOf(found.key);
        const [keys, following] = [latest.get(address.file), followed.lineFor(address)];
        if (!keys) return undefined;
        const lineup = lineupOf(found.declared) ?? following?.lineup;
        const rewrites =
          rewritesByFile.get(keys) ??
          new KeyRewrites(format, address.file, keys, lineup, (key) => declaredSpecs.get(key));
        rewritesByFile.set(keys, rewrites);
        const { rewrite, ...rest } = rewrites.suggestion(address, found);
        const near = following && (tableLines.get(tableOf(found.key)) ?? following.location);
        const isGone = !machine.files.follow(machine.locate(address.file));
        const [actual, acknowledged] = [found.actual?.spec, found.acknowledged?.spec];
        const isUnrecorded =
          isPlacementUnrecorded(actual, acknowledged) || (actual?.reordered && acknowledged);
        const caution = isUnrecorded ? unrecordedOrder(address.file) : undefined;
        return {
          ...rest,
          rewrite: rewrite && { ...rewrite, near },
          caution: isGone ? `all of ${address.file} has vanished` : caution,
        };
      },
      async remember({ settled }, writer) {
        await followed.advance(settled, writer, scan);
      },
    },
  };
}
