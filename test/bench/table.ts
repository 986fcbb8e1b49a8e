export const row = (...cells) => process.stdout.write(`| ${cells.join(' | ')} |\n`);

export function heading(...cells) {
  process.stdout.write('\n');
  row(...cells);
  row(...cells.map(() => '---'));
}

export const cost = ({ milliseconds, megabytes }) =>
  `${Math.round(milliseconds).toLocaleString('en')} ms, ${Math.round(megabytes)} MB`;

export function compare(work, ours, rival, theirs) {
  const ratio = ours.milliseconds / theirs.milliseconds;
  row(work, cost(ours), rival, cost(theirs), `${ratio.toFixed(2)} ×`);
}
