// `pnpm bench [part…]` prints the tables of docs/performance.md.
import fs from 'node:fs';
import { LIMIT_CASES } from '../support/limits.ts';
import { EveryKind } from './every-kind.ts';
import { growth } from './growth.ts';
import { Bench, letSettle } from './machines.ts';
import { once, race } from './measure.ts';
import { compare, cost, heading, row } from './table.ts';

const NODE = { argv: [process.execPath, '-e', '0'] };

const machines = [];
const machine = (Sort = Bench) => machines[machines.push(new Sort()) - 1];

/** A plan that follows a save of the config. */
const afterSave = (bench) => ({
  ...bench.niwa('plan'),
  env: bench.env,
  before: () => fs.appendFileSync(bench.path('@self/init.luau'), '-- saved\n'),
});

function tree(count, rounds) {
  const bench = machine().tree(count);
  const files = `${count.toLocaleString('en')} files`;
  const against = (work, verb, times, contenders) => {
    const [ours, theirs] = race(bench.env, times, contenders);
    compare(work, ours, `\`chezmoi ${verb}\``, theirs);
  };
  const editing = (edited, ours, theirs) => [
    { ...ours, before: () => bench.editTree('home', count, edited) },
    { ...theirs, before: () => bench.editTree('chezmoi/home', count, edited) },
  ];
  against(`First apply, ${files}`, 'apply', rounds, [
    { ...bench.niwa('apply', '--yes'), before: () => bench.empty('home', 'state') },
    { ...bench.chezmoi('apply'), before: () => bench.empty('chezmoi/home', 'chezmoi/state') },
  ]);
  letSettle();
  const status = bench.chezmoi('status');
  against(`Plan after a save, ${files}`, 'status', 11, [afterSave(bench), status]);
  const drifted = { ...bench.niwa('plan'), status: 2 };
  against(`Plan after a dotfile is edited, ${files}`, 'status', 11, editing(1, drifted, status));
  if (count > 2000) return;
  const pulls = editing(200, bench.niwa('pull', '--all'), bench.chezmoi('re-add'));
  against(`\`pull --all\`, 200 of ${files} edited`, 're-add', 7, pulls);
}

const PARTS = {
  mixed() {
    const [bench, edited] = [machine().mixed(), machine().mixed()];
    const old = machine().mixed().withHistory(1000);
    for (const each of [bench, edited, old]) each.withRecordedAnswers();
    letSettle();
    const before = () => fs.appendFileSync(edited.path('~/.rc0'), 'edited = true\n');
    const [saved, drifted, aged, node] = race(bench.env, 31, [
      afterSave(bench),
      { ...edited.niwa('plan'), env: edited.env, before, status: 2 },
      afterSave(old),
      NODE,
    ]);
    compare('Plan after a save, 200 resources', saved, '`node -e 0`', node);
    compare('Plan after a dotfile is edited, 200 resources', drifted, '`node -e 0`', node);
    compare('Plan after a save and 1,000 applies', aged, 'no history', saved);
  },
  keys() {
    const bench = machine().mixed();
    const kinds = {
      'JSON files': Array(5).fill('json'),
      'files of JSON, TOML and YAML': ['json', 'json', 'json', 'toml', 'yaml'],
    };
    const others = Object.values(kinds).map((each) => machine().mixed().withKeys(each));
    for (const each of [bench, ...others]) each.withRecordedAnswers();
    letSettle();
    const [without, ...times] = race(bench.env, 31, [bench, ...others].map(afterSave));
    for (const [at, files] of Object.keys(kinds).entries())
      compare(`Plan after a save, with 500 keys in five ${files}`, times[at], 'no keys', without);
  },
  kinds() {
    const [slow, quick] = [0.2, 0].map((wait) => machine(EveryKind).converge().answerAfter(wait));
    letSettle();
    const tool = { argv: [`${slow.env.PATH}/git`, '--version'] };
    const [ours, plain, one] = race(slow.env, 21, [afterSave(slow), afterSave(quick), tool]);
    compare(
      'Plan of every kind, each tool taking 200 ms',
      ours,
      'one tool, and that plan with quick tools',
      {
        ...plain,
        milliseconds: plain.milliseconds + one.milliseconds,
      },
    );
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
  2000: () => tree(2000, 5),
  20000: () => tree(20_000, 3),
  growth: () => growth(machine),
  limits() {
    heading('At the limits', 'niwa');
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
const ALL = ['mixed', 'keys', 'kinds', 'watcher', 2000, 20_000, 'growth', 'limits'];

heading('Work', 'niwa', 'Against', 'Which takes', 'Ratio');
for (const part of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  try {
    PARTS[part]();
  } finally {
    for (const each of machines.splice(0)) each.dispose();
  }
}
