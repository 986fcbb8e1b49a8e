import type { Upstream } from '../support/upstream.ts';
import type { World } from '../support/world.ts';

/** One resource for the contract suite to put through its paces. A `contract.ts` exports one, or a list. */
export interface Case {
  readonly identity: string;
  /** The Luau that declares it. */
  readonly line: string;
  /** What is left of the config once that line is deleted, if anything must be. */
  readonly otherLines?: string;
  /** It needs GitHub or a registry, on loopback. */
  readonly needsUpstream?: boolean;
  /** Makes a new machine ready for it. `run` takes a verb. */
  prepare?(world: World, upstream: Upstream, run: (verb: string) => Promise<unknown>): unknown;
  /** Other things that could be there before the first apply. */
  readonly starts?: Record<string, (world: World) => void>;
  /** Whatever undo must restore that `niwa explain` does not show. */
  see?(world: World): unknown;
  /** Changes it as a person would, and returns text that only this change has. */
  change?(world: World): string;
  /** It has only two values, so a change puts back what was there, and undo has nothing left to do. */
  readonly isSwitch?: boolean;
  /** Removes it as a person would. */
  takeAway?(world: World): void;
  /** Makes it impossible to read. */
  breakReading?(world: World): void;
  /** A line that puts a Luau string on the machine, and how to read from there what it came to. */
  readonly odd?: { line(string: string): string; read(world: World): string };
  /** Why a part of the contract does not apply. Leaving out `change`, `breakReading` or `odd` needs a reason. */
  readonly cannot?: Partial<
    Record<
      'apply' | 'undo' | 'pull' | 'remove' | 'rehearse' | 'change' | 'breakReading' | 'odd',
      string
    >
  >;
}
