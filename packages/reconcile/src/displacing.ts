// What a step or its undo is about to displace is archived here, so that no kind has to remember.
import { createHash } from 'node:crypto';
import { formatValue } from '@niwa/journal';
import {
  type Actual,
  type Archive,
  type Claim,
  type Content,
  holdsCredential,
  type Identity,
  isFileCopy,
  type Kind,
  type Step,
} from '@niwa/model';
import type { Context } from './context.ts';

/** Changes with any part of a thing. Nothing, for a kind that does not give the whole of it. */
export function fingerprint({ spec, bytes, content }: Actual): string | undefined {
  if (content === undefined) return undefined;
  const whole = isFileCopy(content) ? (bytes ?? '') : content;
  return createHash('sha256').update(formatValue(spec)).update(whole).digest('base64').slice(0, 22);
}

export interface Displaced {
  readonly identity: Identity;
  readonly actual: Actual;
  /** The latest step that changed it. */
  readonly step: Step | undefined;
  /** What takes its place, or was to. */
  readonly claim: Claim | null | undefined;
}

/** Whether niwa wrote these very bytes. What it writes in the config repo is a person's text. */
function isOutput({ untracked }: Kind, { actual: { bytes }, step }: Displaced): boolean {
  return (
    !untracked && bytes !== undefined && step?.made?.bytes === bytes && step.found?.bytes !== bytes
  );
}

function asContent({ show }: Kind, actual: Actual): Content {
  const { content, spec } = actual;
  return content ?? show?.copy?.(actual) ?? (typeof spec === 'string' ? spec : formatValue(spec));
}

/** Returns the copy's digest. It is durable by the time that the intent is. */
export function archiveDisplaced(
  context: Context,
  kind: Kind,
  archive: Archive,
  displaced: Displaced,
): string {
  const { identity, actual, claim } = displaced;
  const secret =
    actual.secret ||
    (!!claim && kind.read.bearsSecret?.(claim)) ||
    holdsCredential(context.scan, identity, actual.spec);
  return archive.keep(identity, asContent(kind, actual), {
    ours: isOutput(kind, displaced),
    secret,
  });
}

/** The archive that a kind is handed. It notes the digest of each copy under its resource. */
export function keeper(archive: Archive, kept: Map<Identity, string[]>): Archive {
  return {
    keep(identity, content, how) {
      const digest = archive.keep(identity, content, how);
      kept.set(identity, [...(kept.get(identity) ?? []), digest]);
      return digest;
    },
    placeForFolder: (identity) => archive.placeForFolder(identity),
    seal: (identity) => archive.seal(identity),
    flush: () => archive.flush(),
    open: (identity, digest) => archive.open(identity, digest),
  };
}
