import { sha256 } from '@niwa/files';
import {
  asList,
  type Call,
  defineCall,
  inLuau,
  isTable,
  luauType,
  refuse,
  type Scope,
  type ScriptTable,
} from '@niwa/kind';
import { mode, replaceable, target, withMode } from '@niwa/kind/targets';
import { type Declaration, isAbsent, type Machine, mergeResults } from '@niwa/model';
import * as z from 'zod';
import { asPlanned } from './as-planned.ts';
import { shapeOf } from './entry.ts';
import { warnOfPlaceholders } from './placeholders.ts';
import { unrendered } from './recipe.ts';
import { isRenderHandle, recipeIn } from './render.ts';
import { inRepo, type SourceFile, sourceFiles } from './sources.ts';
import type { Spec } from './spec.ts';
import { source, warnOfPreferences } from './targets.ts';
import { readTemplate, recipeFrom, type TemplateText } from './template-file.ts';

const content = inLuau(
  'string | Rendered | Absent',
  z.custom<string | Uint8Array | ScriptTable>(
    (value) =>
      typeof value === 'string' ||
      value instanceof Uint8Array ||
      isRenderHandle(value) ||
      isAbsent(value),
    'a string, or what niwa.render returns',
  ),
);
// Inside a union, Luau's old solver would refuse every table for a closer type.
const values = inLuau('{ [string]: any }', z.custom<ScriptTable>(isTable, 'a table'));
const pattern = z
  .string()
  .regex(/^(?!!)(?=.*[^/.])[^\0]{1,1000}$/s, 'a pattern such as "*.log", with no "!" in front');

const fields = z.strictObject({
  source: source.optional(),
  content: content.optional(),
  mode: mode.optional(),
  template: source.optional(),
  values: values.optional(),
  ignore: z.preprocess(asList, z.array(pattern)).optional(),
  privileged: z.boolean().optional(),
});

const fieldsOrAbsent = inLuau(`${luauType(fields)} | Absent`, fields);

type Options = z.output<typeof fields>;
/** One file of a line, by what follows the line's target in its path. */
type Part = Pick<Declaration<Spec>, 'spec' | 'bytes' | 'source' | 'ignore'> & { suffix?: string };

function misplaced(field: string, needs: string): never {
  return refuse({
    message: `niwa.file takes "${field}" only with ${needs}`,
    remedy: 'Delete it.',
    mark: field,
  });
}

/** How a call reads the repo. */
interface SourceReader {
  files(source: string): readonly SourceFile[];
  template(file: string): TemplateText;
}

function partsOf(read: SourceReader, options: Options): Part[] {
  const { source: from, content, template, values, ignore } = options;
  if ([from, content, template].filter((each) => each !== undefined).length !== 1) {
    refuse({
      message: 'niwa.file takes exactly one of "source", "content" and "template"',
      remedy: 'Write { source = "@self/files/name" } or { content = "text" }.',
    });
  }
  if (values && template === undefined) misplaced('values', 'a "template"');
  const files = from === undefined ? undefined : read.files(from);
  if (ignore && (!files || files[0]?.suffix === '')) misplaced('ignore', 'a folder as "source"');
  const modes = (executable: boolean): Spec =>
    options.mode === undefined && executable ? { executable } : withMode(options.mode);

  if (from !== undefined && files) {
    const [source, patterns] = [inRepo(from), ignore ?? []];
    return files.map(({ suffix, executable, digest, placeholder }) => ({
      suffix,
      spec: {
        source: from + suffix,
        ...modes(executable),
        ...(placeholder && { placeholder }),
      },
      bytes: digest,
      source,
      ignore: suffix ? patterns : undefined,
    }));
  }
  if (template !== undefined) {
    const { text, executable, placeholder } = read.template(template);
    const recipe = recipeFrom(template, text, values ?? {});
    const spec = { content: recipe, ...modes(executable), ...(placeholder && { placeholder }) };
    return [{ spec, bytes: unrendered(recipe), source: inRepo(template) }];
  }
  if (typeof content === 'string' || content instanceof Uint8Array)
    return [{ spec: { content, ...modes(false) }, bytes: sha256(content) }];
  if (isRenderHandle(content)) {
    const recipe = recipeIn(content);
    return [{ spec: { content: recipe, ...modes(false) }, bytes: unrendered(recipe) }];
  }
  return options.mode === undefined
    ? [{ spec: { absent: true } }]
    : misplaced('mode', 'something there');
}

/** Reading never gets root, so that a plan asks for no password. */
function refuseUnreadable(machine: Machine, part: Part): void {
  const shape = shapeOf(machine, part);
  if (shape.type !== 'file' || (shape.mode ?? 0o004) & 0o004) return;
  refuse({
    message: `niwa reads a privileged file as you, and could not with mode "${shape.mode?.toString(8)}"`,
    remedy: 'If everyone on this machine may read it, give it a mode such as "644".',
    mark: 'privileged',
  });
}

export function fileCall(machine: Machine): Call<Spec> {
  const files = asPlanned((source) => sourceFiles(machine, source));
  const template = asPlanned((file) => readTemplate(machine, file));
  return defineCall({
    name: 'file',
    doc: 'A file with this `content`, a copy of the file or folder at a `@self/` path as `source`, or the `template` at one with its `values` filled in. With `niwa.absent` for the table, nothing.',
    parameters: () => ({
      target,
      options: z.preprocess(
        (given) => (isAbsent(given) ? { content: given } : given),
        fieldsOrAbsent,
      ),
    }),
    invoke(scope: Scope<Spec>, { target: path, options }) {
      if (!isAbsent(options.content)) warnOfPreferences(machine, scope, path);
      const privileged = options.privileged || undefined;
      const parts = partsOf({ files: files(scope.run), template: template(scope.run) }, options);
      warnOfPlaceholders(
        scope,
        parts.map(({ spec }) => spec),
      );
      const results = parts.map((part) => {
        if (privileged) refuseUnreadable(machine, part);
        const { suffix = '', bytes, source, ignore } = part;
        const key = replaceable(machine, path + suffix);
        const spec = privileged ? { ...part.spec, privileged } : part.spec;
        return scope.declare({ kind: 'file', key, spec, bytes, source, ignore, privileged });
      });
      const [only] = results;
      return { result: only && options.source === undefined ? only : mergeResults(results) };
    },
  });
}
