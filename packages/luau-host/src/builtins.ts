import { type Call, type Fact, oldCall, perPass, type ScriptFunction } from '@niwa/kind';
import type { Machine } from '@niwa/model';
import * as z from 'zod';

/** The calls that belong to the language of a config, and to no kind. */
export function builtinCalls(machine: Machine): Call[] {
  const isOnPath = perPass((name) =>
    name.includes('/')
      ? machine.files.follow(machine.locate(name))?.type === 'file'
      : machine.findProgram(name) !== undefined,
  );
  return [
    oldCall({
      name: 'command',
      type: '(name: string) -> boolean',
      doc: 'Whether a program is on PATH.',
      parameters: [z.string().regex(/^[^\0]+$/, "a program's name")],
      invoke: ({ run }, name) => isOnPath(run, name),
    }),
    oldCall({
      name: 'try',
      type: '(body: () -> ...any) -> any',
      doc: 'Contains the failure of any step in the body, and then returns nil.',
      parameters: [z.custom<ScriptFunction>((body) => typeof body === 'function', 'a function')],
      invoke: ({ run }, body) => run.attempt(body),
    }),
  ];
}

export function builtinFacts({ paths, facts, arch, platform }: Machine): Fact[] {
  const text = (name: string, doc: string, read: Fact['read']): Fact => ({
    name,
    type: 'string',
    doc,
    read,
  });
  return [
    text('home', 'The home folder.', () => paths.home),
    text('machine.name', "The machine's LocalHostName.", facts.name),
    text('machine.owner', "The user's full name; empty off a Mac.", facts.owner),
    text('machine.os', 'The version of macOS; empty off a Mac.', facts.os),
    text('machine.arch', '"arm64" or "x86_64".', () => arch),
    text('machine.platform', '"darwin" or "linux".', () => platform),
    {
      name: 'machine.tags',
      type: '{ [string]: boolean }',
      doc: "True for each of this machine's tags.",
      read() {
        return { table: Object.fromEntries(facts.tags().map((tag) => [tag, true])) };
      },
    },
  ];
}
