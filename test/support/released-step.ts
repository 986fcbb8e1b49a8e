/** Gives the last step the effect that niwa 0.2.0 wrote for it, which names no archived copy. */
export function recordAsReleased(world, effect) {
  const journal = world.journal();
  Object.assign(journal.applies.at(-1).steps.at(-1), { effect, checksum: undefined });
  world.write(`${world.state}/journal.json`, JSON.stringify(journal));
}
