import type { Run } from '@niwa/model';

const depths = new WeakMap<Run, number>();

/** Whether a pass is in the body of a `once`, where a command needs no guard of its own. */
export function isInsideOnce(run: Run): boolean {
  return (depths.get(run) ?? 0) > 0;
}

/** Runs a body, and says whether all of it came true. */
export async function runBody(run: Run, body: () => Promise<unknown>): Promise<boolean> {
  const depth = depths.get(run) ?? 0;
  depths.set(run, depth + 1);
  try {
    return await run.whole(body);
  } finally {
    depths.set(run, depth);
  }
}
