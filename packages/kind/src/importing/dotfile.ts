import type { Condition, Content, Machine, Value } from '@niwa/model';
import type { Finding } from './finding.ts';

/** Text, a value to fill in, or a section whose `body` is there when its value is true. */
export type TemplatePart =
  | string
  | { readonly name: string; readonly value: Value }
  | {
      readonly name: string;
      readonly value: Value;
      readonly body: readonly TemplatePart[];
      readonly otherwise: readonly TemplatePart[];
    };

export interface Placed extends Pick<Finding, 'line' | 'text' | 'caveat'> {
  /** The path of what says so. */
  readonly from: string;
  readonly target: string;
  readonly when?: Condition;
}

/** What a tree says should be at one target. */
export type Dotfile = Placed &
  (
    | {
        readonly type: 'file';
        readonly mode: number;
        /** When it is not what `from` holds. */
        readonly content?: Content;
      }
    | { readonly type: 'template'; readonly mode: number; readonly parts: readonly TemplatePart[] }
    | { readonly type: 'directory'; readonly mode: number }
    | { readonly type: 'link'; readonly to: string }
    | { readonly type: 'removed' }
    | { readonly type: 'clone'; readonly url: string; readonly ref?: string }
    | {
        readonly type: 'fetched';
        readonly url: string;
        readonly unpack: boolean;
        readonly mode?: number;
      }
    /** The program of the target's name, from a GitHub repository's latest release. */
    | { readonly type: 'released'; readonly repo: string; readonly asset: string }
    | { readonly type: 'left' | 'needless'; readonly reason: string }
  );

/** The config repo, as a place to put copies. */
export interface Shelf {
  /** Where a target's source would go, and whether that is its first choice of a place. */
  sourceFor(target: string): { source: string; usual: boolean };
  take(source: string): void;
  /** Why a file must stay out of the repo, if it must. */
  objection(content: Content, target: string): string | undefined;
}

/** A dotfile's finding, before it is given a form or a reason. */
export function findingAt({ abbreviate }: Machine, placed: Placed): Finding {
  const { from, line, text, when, caveat } = placed;
  return { file: abbreviate(from), line, text, when, caveat, topic: 'dotfiles' };
}
