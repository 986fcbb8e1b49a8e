// What the manual says that each verb does, written again without any of niwa's code.

/** The value of a file that must not be there, in each of the three states. */
export const NOTHING = -1;

interface Resource {
  isFile: boolean;
  /** The value in the config, and whether its line is loaded. */
  written: number;
  loaded: boolean;
  actual?: number;
  acknowledged?: number;
  refused: Set<number | 'removal'>;
  /** Every value of a person's that a verb has taken off the machine. */
  displaced: Set<number>;
}

interface Step {
  resource: Resource;
  side: 'actual' | 'written';
  found?: number;
  made?: number;
  before?: number;
}

export function stateOf({ isFile, written, loaded, actual, acknowledged }: Resource) {
  if (!loaded && written === NOTHING) return undefined;
  if (!loaded) return actual && acknowledged ? 'orphan' : undefined;
  if (!actual) return acknowledged ? 'missing' : 'pending';
  if (actual === written) return 'in-sync';
  if (!acknowledged) return isFile ? 'protected' : 'pending';
  if (actual === acknowledged) return 'pending';
  return written === acknowledged ? 'drift' : 'conflict';
}

export const isChanged = (resource) =>
  ['drift', 'conflict', 'protected'].includes(stateOf(resource));

export const canPull = (resource) => isChanged(resource) && resource.written !== NOTHING;

export class Oracle {
  kinds;
  resources: Resource[];
  history: Step[][] = [];

  constructor(kinds: { isFile: boolean; isAbsent?: boolean }[]) {
    this.kinds = kinds;
    this.resources = kinds.map(({ isFile, isAbsent }) => ({
      isFile,
      written: isAbsent ? NOTHING : 1,
      actual: isAbsent ? NOTHING : undefined,
      loaded: true,
      refused: new Set(),
      displaced: new Set(),
    }));
  }

  apply(forced: Resource[]) {
    const steps = this.resources.flatMap((resource) => {
      const state = stateOf(resource);
      if (state === 'in-sync') resource.acknowledged = resource.written;
      if (!resource.loaded && stateOf(resource) !== 'orphan') resource.acknowledged = undefined;
      const acts =
        state === 'pending' ||
        state === 'missing' ||
        (isChanged(resource) && forced.includes(resource));
      return acts ? this.#change(resource, 'actual', resource.written) : [];
    });
    this.#record(steps);
  }

  pullAll() {
    this.pull(
      this.resources.filter(
        (each) => canPull(each) && stateOf(each) === 'drift' && !each.refused.has(each.actual),
      ),
    );
  }

  pull(resources: Resource[]) {
    this.#record(resources.map((each) => this.#change(each, 'written', each.actual)));
  }

  remove(resource: Resource) {
    this.#record([this.#change(resource, 'actual', undefined)]);
  }

  never(resource: Resource) {
    resource.refused.add(resource.loaded ? resource.actual : 'removal');
  }

  /** The steps of the last run whose result a person has changed since. */
  get inTheWay() {
    return (this.history.at(-1) ?? []).filter(
      ({ resource, side, found, made }) => ![undefined, found, made].includes(resource[side]),
    );
  }

  undo() {
    for (const { resource, side, found, made, before } of this.history.pop() ?? []) {
      this.#set(resource, side, found, made);
      resource.acknowledged = before;
    }
  }

  #change(resource: Resource, side: Step['side'], made?: number): Step {
    const step = { resource, side, made, found: resource[side], before: resource.acknowledged };
    this.#set(resource, side, made, step.before);
    resource.acknowledged = made;
    return step;
  }

  #set(resource: Resource, side: Step['side'], value?: number, ours?: number) {
    if (side === 'actual' && ![undefined, NOTHING, value, ours].includes(resource.actual))
      resource.displaced.add(resource.actual);
    resource[side] = value;
  }

  #record(steps: Step[]) {
    if (steps.length > 0) this.history.push(steps);
  }
}
