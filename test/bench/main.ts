// `pnpm bench [part…]` prints the tables of docs/performance.md.
import fs from 'node:fs';
import { LIMIT_CASES } from '../support/limits.ts';
import { Bench, letSettle } from './machines.ts';
import { once, race } from './measure.ts';

const NODE = { argv: [process.execPath, '-e', '0'] };

const row = (...cells) => process.stdout.write(`| ${cells.join(' | ')} |\n`);
const cost = ({ milliseconds, megabytes }) =>
  `${Math.round(milliseconds).toLocaleString('en')} ms, ${Math.round(megabytes)} MB`;
const compare = (work, ours, rival, theirs) =>
  row(
    work,
    cost(ours),
    rival,
    cost(theirs),
    `${(ours.milliseconds / theirs.milliseconds).toFixed(2)} ×`,
  );

const machines = [];
const machine = () => machines[machines.push(new Bench()) - 1];

/** A plan that follows a save of the config. */
const afterSave = (bench) => ({
  ...bench.niwa('plan'),
  before: () => fs.appendFileSync(bench.path('@self/init.luau'), '-- saved\n'),
});

function tree(count, rounds) {
  const bench = machine().tree(count);
  const files = `${count.toLocaleString('en')} files`;
  const applies = race(bench.env, rounds, [
    { ...bench.niwa('apply', '--yes'), before: () => bench.empty('home', 'state') },
    { ...bench.chezmoi('apply'), before: () => bench.empty('chezmoi/home', 'chezmoi/state') },
  ]);
  compare(`First apply, ${files}`, applies[0], '`chezmoi apply`', applies[1]);
  letSettle();
  for (const [work, plan] of [
    ['Plan', bench.niwa('plan')],
    ['Plan after a save', afterSave(bench)],
  ]) {
    const [ours, theirs] = race(bench.env, 11, [plan, bench.chezmoi('status')]);
    compare(`${work}, ${files}`, ours, '`chezmoi status`', theirs);
  }
}

const PARTS = {
  mixed() {
    const [bench, old] = [machine().mixed(), machine().mixed().withHistory(1000)];
    letSettle();
    for (const [work, plan] of [
      ['Plan', (each) => each.niwa('plan')],
      ['Plan after a save', afterSave],
    ]) {
      const [ours, node, aged] = race(bench.env, 31, [
        plan(bench),
        NODE,
        { ...plan(old), env: old.env },
      ]);
      compare(`${work}, 200 resources`, ours, '`node -e 0`', node);
      compare('The same, after 1,000 applies', aged, 'no history', ours);
    }
  },
  watcher() {
    const bench = machine().mixed();
    const before = () => bench.set('org.example.undeclared', { at: Date.now() });
    before();
    letSettle();
    const firing = { ...bench.niwa('check', '--notify', '--config', bench.repo), before };
    const env = { ...bench.env, XPC_SERVICE_NAME: 'rs.niwa.watcher' };
    const [ours, node] = race(env, 31, [firing, NODE]);
    compare('The watcher, for a domain that nobody declared', ours, '`node -e 0`', node);
  },
  keys() {
    const bench = machine().mixed();
    const kinds = {
      'JSON files': Array(5).fill('json'),
      'files of JSON, TOML and YAML': ['json', 'json', 'json', 'toml', 'yaml'],
    };
    const others = Object.values(kinds).map((each) => machine().mixed().withKeys(each));
    letSettle();
    const plans = [bench, ...others].map((each) => ({ ...afterSave(each), env: each.env }));
    const [without, ...times] = race(bench.env, 31, plans);
    for (const [at, files] of Object.keys(kinds).entries())
      compare(
        `Plan after a save, 200 resources and 500 keys in five ${files}`,
        times[at],
        'no keys',
        without,
      );
  },
  2000: () => tree(2000, 5),
  20000: () => tree(20_000, 3),
  limits() {
    for (const [name, { prepare }] of Object.entries(LIMIT_CASES)) {
      const bench = machine();
      prepare(bench);
      row(
        `Refusing past the limit on ${name}`,
        cost(once(bench.env, { ...bench.niwa('apply', '--yes'), status: 1 })),
      );
    }
    const bench = machine();
    for (const name of ['~/big', '@self/big']) {
      bench.write(name, name);
      fs.truncateSync(bench.path(name), 2 ** 30);
    }
    bench.config('niwa.file("~/big", { source = "@self/big" })');
    row('Replacing a 1 GB file', cost(once(bench.env, bench.niwa('apply', '--yes', '--force'))));
    row('Undoing that', cost(once(bench.env, bench.niwa('undo', '--yes'))));
  },
};

row('Work', 'niwa', 'Against', 'Which takes', 'Ratio');
row(...Array(5).fill('---'));
try {
  const asked = process.argv.slice(2);
  for (const part of asked.length > 0
    ? asked
    : ['mixed', 'watcher', 'keys', 2000, 20_000, 'limits'])
    PARTS[part]();
} finally {
  for (const each of machines) each.dispose();
}
