import { Real } from '@niwa/model';

/** A case for the key `a:z`, or for the entry `b/c` inside it, in either store. */
function preference(identity, { perHost = false, entry = false }) {
  const domain = perHost ? 'ByHost/org.example' : 'org.example';
  const options = `{ current_host = ${perHost}, within = { ${entry ? '"a:z"' : ''} } }`;
  const line = (value) =>
    `niwa.defaults("org.example", { ["${entry ? 'b/c' : 'a:z'}"] = ${value} }, ${options})`;
  const put = (world, value) =>
    world.set(domain, {
      'a:z': entry ? { ...(value !== undefined && { 'b/c': value }), d: new Real(2) } : value,
    });
  return {
    identity,
    line: line(perHost ? '{}' : '{ 1, { c = "d" } }'),
    starts: { 'another type': (world) => put(world, entry ? '1' : new Real(2)) },
    see: (world) => world.preferences.read(domain),
    change(world) {
      put(world, 'by hand');
      return 'by hand';
    },
    takeAway: (world) => put(world, undefined),
    breakReading: (world) => world.faults({ denied: [domain] }),
    odd: {
      line,
      read(world) {
        const stored = world.preferences.read(domain)['a:z'];
        return entry ? stored['b/c'] : stored;
      },
    },
  };
}

export default [
  preference('defaults:org.example:a:z', {}),
  preference('defaults.host:org.example:a:z', { perHost: true }),
  preference('defaults.entry:org.example:/a:z/b~1c', { entry: true }),
  preference('defaults.host.entry:org.example:/a:z/b~1c', { perHost: true, entry: true }),
];
