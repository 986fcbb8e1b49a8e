import { isUtf8 } from 'node:buffer';
import { bytesOf, endingOf, readSystemFile, sha256 } from '@niwa/files';
import {
  defineKind,
  documentKind,
  type Getter,
  type KindDefinition,
  type Surroundings,
} from '@niwa/kind';
import type {
  Actual,
  Claim,
  Copy,
  Declaration,
  Dict,
  Machine,
  ReadOptions,
  Suggestion,
  Value,
} from '@niwa/model';
import { resolvePath } from '../entries/entry.ts';
import { holdsSecret } from '../entries/secret-marks.ts';
import { inRepo } from '../entries/sources.ts';
import { fileOf, normalKey } from '../shared/address.ts';
import { blockMember, lineLayout } from '../shared/line-layout.ts';
import { lineupOf } from '../shared/lineup.ts';
import {
  describeMisplacement,
  inFileOrder,
  isPlacementUnrecorded,
  placementHolds,
  placementResolver,
  unrecordedOrder,
  withPlacement,
} from '../shared/placement.ts';
import { Malformed, placer, refuseOwnFiles, refuseUtf16 } from '../shared/sharing.ts';
import { blockCall } from './call.ts';
import { crossingsIn, hasCrossed, withoutCrossing } from './crossing.ts';
import { blockIn, markersIn, sameComment } from './markers.ts';
import { refuseChangingKeys } from './neighbours.ts';
import { nameOf, withBlocks } from './placing.ts';
import { asBytes, asLatin1, type Spec, sideOf, spec } from './spec.ts';

const spelt = ({ open, close }: Spec['comment']): Value => (close ? [open, close] : open);

/** For an actual: the side at which it still is, if its line has left that. */
function sideLeft(
  text: string,
  name: string,
  declared: Spec | undefined,
): Pick<Spec, 'at' | 'uncrossed'> {
  if (!declared?.crossing || hasCrossed(text, name, sideOf(declared), declared.crossing)) return {};
  return { at: sideOf(declared) === 'start' ? 'end' : 'start', uncrossed: true };
}

const sideHolds = (claim: Spec, state: Spec): boolean =>
  state.uncrossed ? sideOf(claim) === sideOf(state) : !claim.uncrossed;

function parse(machine: Machine, text: string, file: string): Getter<Spec> {
  refuseOwnFiles(machine, file);
  refuseUtf16(text, file);
  const markers = markersIn(text);
  const layout = lineLayout(text, 'latin1');
  return ({ key, declared }) => {
    try {
      const block = blockIn(text, nameOf(key), markers);
      const content = asBytes(block?.body ?? '');
      const actual = block && {
        spec: { comment: block.first.comment, ...sideLeft(text, nameOf(key), declared?.spec) },
        bytes: sha256(content),
        content,
      };
      return actual && withPlacement<Spec>(actual, declared, layout);
    } catch (error) {
      throw error instanceof Malformed ? error.in(file) : error;
    }
  };
}

const textOf = (machine: Machine, key: string): string =>
  readSystemFile(machine, fileOf(key)) ?? '';

/** Only a block whose `at` has changed has its file read for this. */
function withCrossing(
  machine: Machine,
  declared: Declaration<Spec>,
  acknowledged: Claim<Spec> | undefined,
  options: ReadOptions,
): Declaration<Spec> {
  const { key, spec } = declared;
  const lineup = lineupOf(declared);
  if (!lineup || !acknowledged || sideOf(acknowledged.spec) === sideOf(spec)) return declared;
  try {
    const crossings = crossingsIn(textOf(machine, key), lineup, options.acknowledged);
    const crossing = crossings.get(blockMember(nameOf(key)).id);
    return crossing ? { ...declared, spec: { ...spec, crossing } } : declared;
  } catch {
    // A file that cannot be read is for `observe` to report.
    return declared;
  }
}

/** What a line can declare of an actual: its position is said by where the line stands. */
const unplaced = (actual: Actual<Spec>): Actual<Spec> => ({
  ...actual,
  spec: { comment: actual.spec.comment },
});

/** A body in place of a source's, with the BOM and the line ends that it has. */
function copyInto(machine: Machine, source: string, body: Uint8Array): Copy {
  const path = resolvePath(machine, source);
  const old = asLatin1(machine.files.read(path));
  const bom = /^\xef\xbb\xbf/.exec(old)?.[0] ?? '';
  const content = asBytes(bom + asLatin1(body).replaceAll('\n', endingOf(old)));
  const mode = machine.files.follow(path)?.mode ?? 0o644;
  return { to: inRepo(source), content, digest: sha256(content), mode };
}

function suggestionFor(
  machine: Machine,
  declared: Declaration<Spec>,
  actual: Actual<Spec>,
): Omit<Suggestion, 'refusal'> {
  const {
    key,
    spec: { source, comment },
  } = declared;
  const content = bytesOf(machine.files, actual.content ?? '');
  const isEdited = declared.bytes !== actual.bytes;
  if (isEdited && !source && !isUtf8(content))
    return { obstacle: 'it is no longer UTF-8; declare it with a source instead' };

  const fields: Dict = {
    ...(isEdited && !source && { content: Buffer.from(content).toString() }),
    ...(!sameComment(comment, actual.spec.comment) && { comment: spelt(actual.spec.comment) }),
  };
  const forms =
    Object.keys(fields).length > 0 ? [{ call: 'block', args: [fileOf(key)], fields }] : [];
  const copies = isEdited && source ? [copyInto(machine, source, content)] : [];
  const order =
    actual.spec.placement?.byHand &&
    inFileOrder(lineupOf(declared), lineLayout(textOf(machine, key), 'latin1'))(
      [],
      blockMember(nameOf(key)),
    );
  return { rewrite: { forms, copies, ...order, declares: new Map([[key, unplaced(actual)]]) } };
}

/** Lines between two markers, in a file whose other lines are somebody else's. */
export default function block({ machine }: Surroundings): KindDefinition {
  const placeOf = placer(machine);
  const withLinePlacement = placementResolver((key, lineup, options) => {
    const text = textOf(machine, key);
    return withoutCrossing(
      lineLayout(text, 'latin1'),
      crossingsIn(text, lineup, options.acknowledged),
    );
  });
  const bodyOf = ({ content }: Pick<Actual, 'content'> = {}): Uint8Array =>
    bytesOf(machine.files, content ?? '');
  /** As of the last look, which comes just before each write. */
  let acknowledged: ReadOptions['acknowledged'] = new Map();
  const base = documentKind<Spec>(machine, {
    name: 'block',
    topic: 'Shared files',
    imports: () => import('./imports.ts'),
    calls: [blockCall(machine)],
    spec,
    identity: {
      normalise: (key) => normalKey(machine, key),
      // A key of the same name is another part of the file.
      occupies: (key) => placeOf({ file: fileOf(key), path: [`\0${nameOf(key)}`] }),
    },
    fileOf,
    holdsSecret: (file) => holdsSecret(machine, file, { acknowledged }),
    privileged: ({ privileged }) => privileged === true,
    parse: (text, file) => parse(machine, text, file),
    async set(before, edits, file) {
      const after = withBlocks(before, edits);
      if (edits.some(({ wanted, undoing }) => wanted && !undoing))
        await refuseChangingKeys(machine, acknowledged.keys(), file, [before, after]);
      return after;
    },
  });

  return defineKind<Spec>({
    ...base,
    standalone({ key, actual, declared }) {
      if (!isUtf8(bodyOf(actual))) return undefined;
      const { at, privileged } = declared?.spec ?? {};
      const { comment } = actual.spec;
      const fields = {
        name: nameOf(key),
        content: Buffer.from(bodyOf(actual)).toString(),
        ...(comment.open !== '#' && { comment: spelt(comment) }),
        ...(at && { at }),
        ...(privileged && { privileged }),
      };
      return {
        forms: [{ call: 'block', args: [fileOf(key)], fields }],
        declares: new Map([[key, unplaced(actual)]]),
      };
    },
    read: {
      ...base.read,
      resolve: async (declared, ...known) => ({
        declared: await withLinePlacement(withCrossing(machine, declared, ...known), ...known),
      }),
      observe(lookups, readOptions) {
        acknowledged = readOptions.acknowledged;
        return base.read.observe(lookups, readOptions);
      },
      holds: (claim, state) =>
        claim.bytes === state.bytes &&
        sameComment(claim.spec.comment, state.spec.comment) &&
        sideHolds(claim.spec, state.spec) &&
        placementHolds(claim.spec, state.spec),
      precious: () => true,
    },
    write: { ...base.write, rehearses: true },
    show: {
      describe: ({ bytes = '' }) => `a block, sha256 ${bytes.slice(0, 12)}`,
      summarise({ declared, actual }) {
        if (!actual) return `from ${declared.spec.source ?? 'its content'}`;
        if (actual.bytes !== declared.bytes) return 'the content differs';
        if (actual.spec.uncrossed) return `it moves to the ${sideOf(declared.spec)}`;
        return describeMisplacement(actual.spec) ?? 'its markers differ';
      },
      sides: ({ declared, actual }) => ({ actual: bodyOf(actual), declared: bodyOf(declared) }),
    },
    pull: {
      family: fileOf,
      async toSource({ key, declared, actual, acknowledged }) {
        if (!declared || !actual) return undefined;
        // Neither answer is about its side, so a move that is pending stays so, and no other begins.
        const { at } = actual.spec.uncrossed ? actual.spec : declared.spec;
        const settled = {
          bytes: actual.bytes,
          spec: { ...unplaced(actual).spec, ...(at && { at }) },
        };
        return {
          ...suggestionFor(machine, declared, actual),
          ...(actual.spec.uncrossed && { acknowledges: settled }),
          kept: { ...settled, spec: { ...actual.spec, uncrossed: false, ...settled.spec } },
          caution: isPlacementUnrecorded(actual.spec, acknowledged?.spec)
            ? unrecordedOrder(fileOf(key))
            : undefined,
          refusal: { verb: 'pull', value: actual.bytes },
        };
      },
    },
  });
}
