// What ten times the files, keys or history costs each verb.
import fs from 'node:fs';
import { letSettle } from './machines.ts';
import { once } from './measure.ts';
import { cost, heading, row } from './table.ts';

/** `edit` changes by hand a hundredth of the files or keys, or one file. */
const SIZES = {
  files: {
    small: 2000,
    make: (bench, count) => bench.tree(count),
    edit: (bench, count) => bench.editTree('home', count, count / 100),
  },
  keys: {
    small: 1000,
    make: (bench, count) => bench.keys(count),
    edit(bench, count) {
      for (let file = 0; file < count / 100; file++)
        bench.write(`~/.${file}.json`, bench.read(`~/.${file}.json`).replace(': 50', ': -1'));
    },
  },
  'applies in the history': {
    small: 1000,
    make: (bench, count) => bench.mixed().withHistory(count).write('@self/files/rc1', 'new'),
    edit: (bench) => fs.appendFileSync(bench.path('~/.rc2'), 'edited = true\n'),
  },
};

function costs(bench, { make, edit }, count) {
  const timed = (...line) => once(bench.env, bench.niwa(...line));
  make(bench, count);
  const apply = timed('apply', '--yes');
  letSettle();
  bench.run('plan');
  const plan = timed('plan');
  // The apply is undone with nothing in its way, and made again for the pull.
  const undo = timed('undo', '--yes');
  bench.apply();
  edit(bench, count);
  return { plan, apply, pull: timed('pull', '--all'), undo };
}

export function growth(machine) {
  heading('Ten times the work', 'Before', 'After', 'Time', 'Memory');
  for (const [things, size] of Object.entries(SIZES)) {
    const counts = [size.small, size.small * 10];
    const [small, large] = counts.map((count) => costs(machine(), size, count));
    const span = counts.map((count) => count.toLocaleString('en')).join(' to ');
    for (const verb of Object.keys(small)) {
      const times = (unit) => `${(large[verb][unit] / small[verb][unit]).toFixed(1)} ×`;
      const cells = [
        cost(small[verb]),
        cost(large[verb]),
        times('milliseconds'),
        times('megabytes'),
      ];
      row(`\`${verb}\`, ${span} ${things}`, ...cells);
    }
  }
}
