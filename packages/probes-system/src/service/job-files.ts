// A job's files are placed and put back by the kind that manages files.
import { sha256 } from '@niwa/files';
import {
  type Actual,
  type ApplyTools,
  type Archive,
  type Attempt,
  actualOf,
  type Change,
  type Effect,
  effectFields,
  isDict,
  type Json,
  type Kind,
  LIMITS,
  type Lookup,
  type Machine,
  type Observation,
  type PreparedChange,
  type ReadOptions,
  type Reversal,
  type Step,
  type Tools,
  type Value,
  type Writer,
} from '@niwa/model';
import type { Job } from './call.ts';
import type { Definition, Manager } from './manager.ts';

export interface Installed extends Actual<Job> {
  /** One for each target. */
  readonly files: readonly (Actual | undefined)[];
  readonly definition: Definition;
}

const TRIED: Attempt = { status: 'tried' };

/** The first file's record is the effect itself, and the second's is inside it. */
function effectsIn(effect: Effect): (Effect | undefined)[] {
  const { timer, ...first } = effectFields(effect);
  return [{ FileWritten: first }, isDict(timer) ? { FileWritten: timer } : undefined];
}

export class JobFiles {
  readonly #machine: Machine;
  readonly #manager: Manager;
  readonly #files: Kind;

  constructor(machine: Machine, manager: Manager, files: Kind) {
    this.#machine = machine;
    this.#manager = manager;
    this.#files = files;
  }

  async observe({ identity, key }: Lookup, options: ReadOptions): Promise<Observation<Installed>> {
    const targets = this.#manager.targets(key);
    const seen = await this.#files.read.observe(
      targets.map((target) => ({ identity, key: target })),
      options,
    );
    for (const each of seen) if ('problem' in each) return each;
    const files = seen.map(actualOf);
    if (files.every((file) => !file)) return { status: 'absent' };

    const paths = targets.map(this.#machine.locate);
    const definition = paths.map((path, index) => (files[index] ? this.#read(path) : false));
    const [only, ...more] = paths.filter((_, index) => files[index]?.bytes !== undefined);
    const whole =
      only && more.length > 0 && Buffer.concat([only, ...more].map(this.#machine.files.read));
    const bytes = whole ? sha256(whole) : (files.find((file) => file?.bytes)?.bytes ?? '');
    const content = whole || (only === undefined ? undefined : { copyOf: only });
    return { status: 'present', actual: { spec: {}, bytes, content, files, definition } };
  }

  prepare(change: Change<Installed>, archive: Archive): Json {
    const [first, timer] = this.#changes(change).map(
      (file) => file && effectFields(this.#files.write.prepare?.(file, archive) ?? ''),
    );
    return { ...first, ...(timer && { timer }) };
  }

  async apply(change: PreparedChange<Installed>, tools: ApplyTools): Promise<Attempt> {
    const { apply, remove } = this.#files.write;
    for (const [index, own] of this.#changes(change).entries()) {
      const effect = effectsIn(change.effect)[index];
      if (!own || !effect || (own.removal && !own.actual)) continue;
      const file = { ...change, ...own, effect };
      const attempt = (await (own.removal ? remove : apply)?.([file], tools))?.get(file) ?? TRIED;
      if (attempt.status !== 'tried') return attempt;
    }
    return TRIED;
  }

  async reverse(
    { key, step, actual, edited }: Reversal<Installed>,
    tools: Tools,
  ): Promise<Attempt> {
    let last = TRIED;
    for (const [index, target] of [...this.#manager.targets(key).entries()].reverse()) {
      const there = actual?.files[index];
      // A file that the step had nothing to do with was not there before it.
      const effect =
        effectsIn(step.effect)[index] ?? (there && { FileWritten: { previous: null } });
      if (!effect) continue;
      const file = { key: target, step: { ...step, effect }, actual: there, edited };
      last = (await this.#files.write.reverse?.([file], tools))?.get(file) ?? TRIED;
      if (last.status !== 'tried') break;
    }
    return last;
  }

  tidy(key: string, step: Step, writer: Writer): void {
    for (const [index, target] of [...this.#manager.targets(key).entries()].reverse()) {
      const effect = effectsIn(step.effect)[index];
      if (effect) this.#files.write.tidy?.(target, { ...step, effect }, writer);
    }
  }

  /** Whatever cannot be read is still a file that differs. */
  #read(path: string): Value {
    const { files } = this.#machine;
    try {
      const isHuge = (files.follow(path)?.size ?? 0) > LIMITS.plistBytes;
      return isHuge ? '' : this.#manager.parse(files.read(path));
    } catch {
      return '';
    }
  }

  /** What a change comes to for each target. Nothing, for a later one that neither is nor should be there. */
  #changes(change: Change<Installed>): (Change | undefined)[] {
    const wanted = this.#manager.definition(change.key, change.declared) ?? [];
    return this.#manager.targets(change.key).map((key, index) => {
      const [file, actual] = [!change.removal && wanted[index], change.actual?.files[index]];
      if (!file && !actual && index > 0) return undefined;
      const content = file ? this.#manager.format(file) : '';
      const declared = {
        ...change.declared,
        // launchd refuses a plist that anyone else may write.
        spec: { mode: 0o644 },
        context: undefined,
        content,
        bytes: sha256(content),
      };
      return { ...change, key, declared, actual, removal: !file };
    });
  }
}
