import { type Condition, type Form, groupBy } from '@niwa/model';
import { renderCondition } from './conditions.ts';
import { render, renderField, renderTable, type Style } from './literals.ts';
import { quote } from './quote.ts';

/** A form with the comments that go with it, or comments alone. */
export interface Passage {
  readonly form?: Form;
  readonly above?: readonly string[];
  readonly beside?: string;
  /** The form stands inside an `if`. */
  readonly when?: Condition;
  /** Others depend on it, so no later passage moves up to share its `if`. */
  readonly early?: boolean;
}

/** The space keeps any text from opening a block comment or passing for a directive. */
export function renderComment(text: string): string {
  return `-- ${text.replace(/[\p{Cc}\uFEFF]/gu, ' ')}`.trimEnd();
}

function entriesOf({ item, fields = {} }: Form, style: Style): string[] {
  return [
    ...(item === undefined ? [] : [quote(item)]),
    ...Object.entries(fields).map(([name, value]) => renderField(name, value, style)),
  ];
}

/** Whether a form calls a function that the config itself holds, under whatever name. */
export function isLocal(form: Form): boolean {
  return form.local === true;
}

/** `table` is told how many columns come before it. */
function renderCall(form: Form, api: string, table: (lead: number) => string): string {
  const { call, args, options = {} } = form;
  const style = { api, indent: '' };
  const head = isLocal(form) ? call : `${api}.${call}`;
  const leading = args.map((arg) => render(arg, style));
  const trailing = Object.keys(options).length > 0 ? [render(options, style)] : [];
  const text = table(head.length + [...leading, ...trailing].join(', ').length + 3);
  const hasTable = form.fields !== undefined || form.item !== undefined;
  if (hasTable && leading.length + trailing.length === 0) return `${head} ${text}`;
  return `${head}(${[...leading, ...(text === '{}' ? [] : [text]), ...trailing].join(', ')})`;
}

export function renderStatement(form: Form, api = 'niwa'): string {
  // A table that others will join starts out with a line to each entry.
  return renderCall(form, api, (lead) =>
    renderTable(
      (inner) => entriesOf(form, inner),
      { api, indent: '' },
      form.shared ? Number.POSITIVE_INFINITY : lead,
    ),
  );
}

function commented(
  { above = [], beside }: Passage,
  lines: readonly string[],
  indent: string,
): string {
  const text = [...above.map(renderComment), ...lines].map((line) => indent + line).join('\n');
  return beside ? `${text} ${renderComment(beside)}` : text;
}

function renderGroup(passages: readonly Passage[], api: string): string {
  const [first = {}, second] = passages;
  const { form } = first;
  if (!form || (!second && !form.shared))
    return commented(first, form ? [renderStatement(form, api)] : [], '');
  const style = { api, indent: '  ' };
  const entries = passages.map((passage, index) => {
    const lines = passage.form ? entriesOf(passage.form, style).map((entry) => `${entry},`) : [];
    return (
      (index > 0 && passage.above?.length ? '\n' : '') + commented(passage, lines, style.indent)
    );
  });
  return renderCall(form, api, () => `{\n${entries.join('\n')}\n}`);
}

/**
 * The passages of each statement, in order of first appearance. Those of one call share a list or a
 * table, but a field whose name that table has starts another: Luau would keep only the later one.
 */
function statementsOf(passages: readonly Passage[]): Passage[][] {
  const statements: Passage[][] = [];
  const open = new Map<string, { passages: Passage[]; names: Set<string> }>();
  for (const passage of passages) {
    const { call, args, options = {}, item, shared, fields = {} } = passage.form ?? {};
    if (item === undefined && !shared) {
      statements.push([passage]);
      continue;
    }
    const [head, names] = [JSON.stringify([call, args, options]), Object.keys(fields)];
    let table = open.get(head);
    if (!table || names.some((name) => table?.names.has(name))) {
      table = { passages: [], names: new Set() };
      open.set(head, table);
      statements.push(table.passages);
    }
    table.passages.push(passage);
    for (const name of names) table.names.add(name);
  }
  return statements;
}

function renderRun(passages: readonly Passage[], api: string): string {
  const blocks = statementsOf(passages).map((group) => renderGroup(group, api));
  // A run of like statements, each of one line, reads best with no gaps.
  const kindOf = (block = ''): string | undefined => /^[\w.]+(?=.*$)/.exec(block)?.[0];
  return blocks
    .map((block, index) => {
      const close = kindOf(block) !== undefined && kindOf(block) === kindOf(blocks[index - 1]);
      return (index === 0 ? '' : close ? '\n' : '\n\n') + block;
    })
    .join('');
}

function openingOf({ form, when = true }: Passage, api: string): string {
  return form && when !== true ? `if ${renderCondition(when, api)} then` : '';
}

/** Those with one condition share an `if`, which stands where the first of them would. */
export function renderPassages(passages: readonly Passage[], api = 'niwa'): string {
  const groups = groupBy(
    passages,
    (passage) => passage.form && `${passage.early === true}${openingOf(passage, api)}`,
  );
  return Array.from(groups.values(), (group) => {
    const opening = openingOf(group[0] ?? {}, api);
    const text = renderRun(group, api);
    return opening ? `${opening}\n${text.replace(/^(?=.)/gm, '  ')}\nend` : text;
  }).join('\n\n');
}

/**
 * Whether a file has a passage inside its `if`, as `renderPassages` wrote it. Running the config
 * cannot tell, on a machine where the condition is false.
 */
export function saysUnderCondition(text: string, passage: Passage): boolean {
  const { form } = passage;
  const opening = openingOf(passage, 'niwa');
  if (!form || !opening) return false;
  const bare = (luau: string): string => luau.replace(/\s+/g, '').replaceAll(',}', '}');
  const [head = ''] = renderStatement(form).split('{', 1);
  const entries = entriesOf(form, { api: 'niwa', indent: '' });
  const statements = text
    .replaceAll('\r', '')
    .split(`\n${opening}\n`)
    .slice(1)
    .flatMap((rest) => rest.replace(/^end\b.*/ms, '').split(/^(?= {2}niwa\.)/m))
    .map(bare);
  return statements.some(
    (said) => said.startsWith(bare(head)) && entries.every((entry) => said.includes(bare(entry))),
  );
}
