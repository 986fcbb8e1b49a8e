import { BaseSequencer } from 'vitest/node';

/** Small files that run long. In a fresh clone vitest goes by size, and would leave a core idle at the end. */
const LONG = /\/(kinds|crashes|faults-at-the-ports|language-tools|limits)\.test\.ts$/;

export class LongestFirst extends BaseSequencer {
  override async sort(files) {
    const isLong = ({ moduleId }) => Number(LONG.test(moduleId));
    return (await super.sort(files)).sort(
      (a, b) => a.project.name.localeCompare(b.project.name) || isLong(b) - isLong(a),
    );
  }
}
