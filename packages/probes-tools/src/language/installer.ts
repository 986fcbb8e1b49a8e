import type { KindDefinition } from '@niwa/kind';
import { type Command, lastLines, type Problem, problemOf, type Tools } from '@niwa/model';
import * as z from 'zod';
import { spec as versioned } from '../versions/spec.ts';
import type { Versioned } from '../versions/with-versions.ts';

const words = z.array(z.string()).optional();

/** What a person installed it with. No line says this, but it outlasts a change of version and an undo. */
export const recipe = z.object({ extras: words, beside: words, flags: words });
export type Recipe = z.infer<typeof recipe>;

export const spec = versioned.extend({ recipe: recipe.optional() });
export type Spec = z.infer<typeof spec>;

export interface Tool extends Versioned<Spec> {
  /** Empty when its package is gone, or it is `broken`. */
  readonly version: string;
  /** Why an upgrade leaves it alone. */
  readonly held?: string;
  /** It is there, but its receipt cannot be read. */
  readonly broken?: Problem;
}

/** One tool to install. Without a version, the latest. */
export interface Order<T extends Tool> {
  readonly name: string;
  readonly version?: string;
  /** Its line asks for that version. Otherwise the tool's own upgrades should stay free to move it. */
  readonly pinned?: boolean;
  readonly recipe: Recipe;
  /** What is there cannot be trusted, so none of it may be used again. */
  readonly afresh?: boolean;
  /** What it replaces. */
  readonly installed?: T;
}

/** Runs the installer's program, for what it prints. Throws if it fails. */
export type Run = (args: readonly string[], env?: Command['env']) => Promise<string>;

/** A language's own program for installing tools. */
export interface Installer<T extends Tool = Tool> extends Pick<KindDefinition, 'imports'> {
  /** That of its kind and of its call. */
  readonly name: string;
  readonly doc: string;
  /** Also its word after `niwa add`. */
  readonly program: string;
  /** The formula that has the program, where that goes by another name. */
  readonly formula?: string;
  /** Where else the program may be. */
  homes?(): string[];
  readonly names: z.ZodString;
  readonly versions: z.ZodString;
  normalise?(name: string): string;
  /** Where the tools' programs go. */
  bin(): string | Promise<string>;
  list(ask: Run): Promise<ReadonlyMap<string, T>>;
  install(order: Order<T>, run: Run, tools: Tools): Promise<unknown>;
  uninstall(name: string, run: Run, tools: Tools): Promise<unknown>;
  /** For each name, the registry's latest version, or why that is not known. */
  latest(tools: ReadonlyMap<string, T>, ask: Run): Promise<LatestVersions>;
  /** The folder that holds all of a tool, and the file in it that an install writes last. */
  environment?(name: string): { readonly folder: string; readonly receipt: string };
}

export type LatestVersions = ReadonlyMap<string, string | Problem>;

/** For a `latest` that has to ask about each tool by itself. */
export async function askEach<T>(
  tools: ReadonlyMap<string, T>,
  answer: RegExp,
  ask: (name: string, tool: T) => Promise<string>,
): Promise<LatestVersions> {
  const versions = new Map<string, string | Problem>();
  const versionIn = (printed: string): string | Problem =>
    answer.exec(printed)?.[1] ?? {
      message: 'its latest version was not named',
      output: lastLines(printed),
    };
  for (const [name, tool] of tools)
    versions.set(name, await ask(name, tool).then(versionIn, problemOf));
  return versions;
}
