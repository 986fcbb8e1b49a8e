import { type Content, type Copy, isFileCopy, type Sides } from '@niwa/model';
import { maskLines } from '@niwa/reconcile/engine';
import type { App } from './app.ts';

const MOST_SHOWN_BYTES = 4 * 1024 * 1024;

/** A file of the repo as it is, and as an edit would leave it. */
export interface FileEdit {
  readonly file: string;
  readonly sides: Sides;
  readonly removed?: boolean;
}

export function describeEdits(app: App, files: readonly Copy[]): FileEdit[] {
  const { machine } = app;
  const shown = (bytes: Uint8Array | undefined): Uint8Array | undefined =>
    bytes && maskLines(app, bytes);
  const read = (path: string): Uint8Array | undefined => {
    const stat = machine.files.follow(path);
    if (!stat) return new Uint8Array();
    return stat.size > MOST_SHOWN_BYTES ? undefined : machine.files.read(path);
  };
  const bytesOf = (content: Content): Uint8Array | undefined =>
    isFileCopy(content) ? read(content.copyOf) : Buffer.from(content);
  return files.map(({ to, content, removed }) => ({
    file: to,
    removed,
    sides: {
      actual: shown(read(`${machine.paths.config}/${to}`)),
      declared: shown(bytesOf(content)),
    },
  }));
}
