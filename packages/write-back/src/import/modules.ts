import {
  addFirstRequire,
  addRequire,
  appendStatement,
  type EditedFile,
  editedFile,
  loadParser,
  luauReader,
  type Parse,
  type Passage,
  renderComment,
  renderPassages,
} from '@niwa/config-edit';
import { placeOf } from '@niwa/kind/importing';
import { groupBy } from '@niwa/model';
import { entryFile, MODULES, moduleHead } from '../starter.ts';
import type { Workspace } from '../workspace.ts';
import { isCarried, type Sifted } from './sift.ts';

/** What others depend on, and then the rest. `text` is what the module holds already. A comment that is there is not written again. */
function passagesOf(findings: readonly Sifted[], text: string): Passage[][] {
  const said = new Set(text.split('\n').map((line) => line.trim()));
  // A reason may name a line of the source at first, and later the module that it went to.
  const noted = new Set(text.match(/(?<=-- )Not carried over from .*?: /g));
  const carried = findings.filter(isCarried).map((finding) => {
    const { caveat, above = [] } = finding;
    return caveat
      ? { ...finding, above: [...above, `From ${placeOf(finding)}: ${caveat}`] }
      : finding;
  });
  const remarks = findings.flatMap((finding) => {
    const { form, reason, above = [], beside } = finding;
    if (form && !reason) return [];
    const lead = `Not carried over from ${placeOf(finding)}: `;
    if (reason && noted.has(lead)) return [];
    const note = reason && lead + reason;
    const lines = [...above, ...(beside ? [beside] : [])];
    const isNew = (note ? [note] : lines)
      .map(renderComment)
      .some((line) => said.size < said.add(line).size);
    const source = finding.text?.split('\n').map((line) => `  ${line}`) ?? [];
    return isNew ? { above: note ? [...lines, note, ...source] : lines } : [];
  });
  // A clone or an archive must come before whatever lies inside it.
  const depth = ({ form }: Sifted): number => String(form?.args[0]).split('/').length;
  const early = carried.filter((each) => each.early).sort((a, b) => depth(a) - depth(b));
  return [early, [...carried.filter((each) => !each.early), ...remarks]].filter(
    (run) => run.length > 0,
  );
}

/** init.luau with new modules, given by topic. What a new machine needs first goes above all that is there. */
function requiring(
  parse: Parse,
  entry: string | undefined,
  modules: ReadonlyMap<string, string>,
): string {
  if (entry === undefined) return entryFile([...modules.values()]);
  const pathOf = (name: string): string => `@self/modules/${name}`;
  const base = modules.get('base');
  const others = [...modules.values()].filter((name) => name !== base);
  const text = base === undefined ? entry : addFirstRequire(parse, entry, pathOf(base));
  return others.length > 0 ? addRequire(parse, text, ...others.map(pathOf)) : text;
}

/** Each topic's lines go at the end of its module, which is made and required if need be. */
export async function moduleEdits(
  workspace: Workspace,
  findings: readonly Sifted[],
): Promise<EditedFile[]> {
  const [parse, read] = [await loadParser(), luauReader(workspace.machine)];
  const byTopic = groupBy<Sifted, string>(findings, ({ topic }) => topic);
  const unused = workspace.script.unusedModules();
  const texts = new Map<string, string>();
  const required = new Map<string, string>();

  for (const topic of Object.keys(MODULES).filter((name) => byTopic.has(name))) {
    // Requiring a module that is lying unused would bring in whatever else it holds.
    let name = topic;
    while (unused.includes(`modules/${name}.luau`)) name += '-imported';
    const file = `modules/${name}.luau`;
    const text = read(file);
    const passages = passagesOf(byTopic.get(topic) ?? [], text ?? '');
    if (passages.length === 0) continue;
    texts.set(
      file,
      appendStatement(parse, text ?? moduleHead(topic), (api) =>
        passages.map((run) => renderPassages(run, api)).join('\n\n'),
      ),
    );
    if (text === undefined) required.set(topic, name);
  }

  if (required.size > 0) texts.set('init.luau', requiring(parse, read('init.luau'), required));
  return Array.from(texts, ([file, text]) => editedFile(workspace.machine, file, text));
}
