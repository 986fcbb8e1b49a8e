import type { Machine } from '@niwa/model';
import * as z from 'zod';
import type { Tool } from '../language/installer.ts';
import { lostProgram } from '../language/programs.ts';
import { loadToml, readReceipt } from '../programs/receipts.ts';
import { environmentsIn, normalise } from '../python/environments.ts';

export interface UvTool extends Tool {
  /** The versions that it was asked for in, such as `==1.2` or `<2`. */
  readonly specifier?: string;
}

const wanted = z.looseObject({
  name: z.string(),
  extras: z.array(z.string()).default([]),
  specifier: z.string().default(''),
  marker: z.string().optional(),
});
type Wanted = z.infer<typeof wanted>;

const urls = z.array(z.string()).default([]);
const index = z
  .object({
    name: z.string().optional(),
    url: z.string(),
    explicit: z.boolean(),
    default: z.boolean(),
  })
  .partial({ explicit: true, default: true });
const options = z.object({
  index: z.array(index).default([]),
  'index-url': z.string().optional(),
  'extra-index-url': urls,
  'find-links': urls,
});

const receipt = z.object({
  tool: z.object({
    requirements: z.tuple([wanted], wanted),
    python: z.string().optional(),
    options: options.prefault({}),
    entrypoints: z.array(z.object({ 'install-path': z.string() })).default([]),
  }),
});

const ELSEWHERE = ['git', 'url', 'path', 'directory', 'editable', 'virtual'];

function spell({ name, extras, specifier, marker }: Wanted): string {
  return `${name}${extras.length > 0 ? `[${extras}]` : ''}${specifier}${marker ? `; ${marker}` : ''}`;
}

/** Without its own indexes, a private tool's name would get whatever PyPI has under it. */
function flagsOf({ python, options }: z.infer<typeof receipt>['tool']): string[] {
  const indexes = options.index
    .filter(({ explicit }) => !explicit)
    .map(
      (each) =>
        `${each.default ? '--default-index' : '--index'}=${each.name ? `${each.name}=` : ''}${each.url}`,
    );
  const places = (['index-url', 'extra-index-url', 'find-links'] as const).flatMap((flag) =>
    [options[flag] ?? []].flat().map((url) => `--${flag}=${url}`),
  );
  const flags = [...(python ? [`--python=${python}`] : []), ...indexes, ...places];
  // A password must stay out of the journal.
  return [...new Set(flags.map((flag) => flag.replace(/\/\/[^/]*@/, '//')))];
}

/** The receipt does not have it, and the name of the package's own record does. */
function versionIn({ files }: Machine, environment: string, name: string): string {
  const records = files
    .list(`${environment}/lib`)
    .flatMap((python) => files.list(`${environment}/lib/${python.name}/site-packages`));
  for (const record of records) {
    const [, own = '', version] = /^(.+)-([^-]+)\.dist-info$/.exec(record.name) ?? [];
    if (version && normalise(own) === name) return version;
  }
  return '';
}

export const RECEIPT = 'uv-receipt.toml';

export const toolsFolder = ({ variable, paths }: Machine): string =>
  variable('UV_TOOL_DIR') ?? `${paths.data}/uv/tools`;

export async function listTools(machine: Machine): Promise<Map<string, UvTool>> {
  const folder = toolsFolder(machine);
  const parse = await loadToml();
  const repair = (name: string): string => `uv tool install --reinstall ${name}`;
  return environmentsIn<UvTool>(machine, folder, repair, (environment, name) => {
    const tool = readReceipt(machine, `${environment}/${RECEIPT}`, receipt, parse)?.tool;
    if (!tool) return undefined;
    const { requirements, entrypoints } = tool;
    const [{ extras, specifier }, ...others] = requirements;
    const isForeign = requirements.some((each) => ELSEWHERE.some((source) => source in each));
    return {
      spec: { recipe: { extras, beside: others.map(spell), flags: flagsOf(tool) } },
      version: versionIn(machine, environment, name),
      specifier,
      flaw: lostProgram(
        machine,
        entrypoints.map((each) => each['install-path']),
      ),
      foreign: isForeign ? 'installed from a path or a URL' : undefined,
      held: /^(==[^*,]+)?$/.test(specifier) ? undefined : `it was installed as ${specifier}`,
    };
  });
}
