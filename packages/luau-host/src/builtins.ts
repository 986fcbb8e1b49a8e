import {
  type ApiPart,
  defineCall,
  type Fact,
  inLuau,
  isOnPath,
  perPass,
  type ScriptFunction,
} from '@niwa/kind';
import type { Machine } from '@niwa/model';
import * as z from 'zod';

/** What belongs to the language of a config, and to no kind. */
export function builtins(machine: Machine): ApiPart[] {
  const isProgram = perPass((name) =>
    name.includes('/')
      ? machine.files.follow(machine.locate(name))?.type === 'file'
      : isOnPath(machine, name),
  );
  const command = defineCall({
    name: 'command',
    doc: 'Whether a program is on `PATH`. It is answered once in a run.',
    parameters: () => ({ name: z.string().regex(/^[^\0]+$/, "a program's name") }),
    returns: 'boolean',
    invoke: ({ run }, { name }) => isProgram(run, name),
  });
  const pathOf = perPass((name) => isOnPath(machine, name) && (machine.findProgram(name) ?? false));
  const which = defineCall({
    // A new name at the top of `niwa` could be that of somebody's own kind.
    name: 'machine.which',
    doc: "That program's whole path, or `false`. It too is answered once.",
    parameters: () => ({ name: z.string().regex(/^[^/\0]+$/, "a program's name") }),
    returns: 'string | false',
    invoke: ({ run }, { name }) => pathOf(run, name),
  });
  const attempt = defineCall({
    name: 'try',
    doc: "Contains the failure of any step in the body. It returns the body's value, or `nil` if it failed.",
    parameters: () => ({
      body: inLuau(
        '() -> ...any',
        z.custom<ScriptFunction>((body) => typeof body === 'function', 'a function'),
      ),
    }),
    returns: 'any',
    invoke: ({ run }, { body }) => run.attempt(body),
  });
  return [
    { topic: 'The machine', calls: [command, which], facts: machineFacts(machine) },
    { topic: 'Results and failures', calls: [attempt] },
  ];
}

function machineFacts({ paths, facts, arch, platform }: Machine): Fact[] {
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
    text('machine.arch', '`"arm64"` or `"x86_64"`.', () => arch),
    text('machine.platform', '`"darwin"` or `"linux"`.', () => platform),
    text(
      'machine.distro',
      'The `ID` in `/etc/os-release`, such as `"ubuntu"`; empty on a Mac.',
      facts.distro,
    ),
    {
      name: 'machine.tags',
      type: '{ [string]: boolean }',
      doc: "A table with `true` for each of this machine's tags.",
      read() {
        return { table: Object.fromEntries(facts.tags().map((tag) => [tag, true])) };
      },
    },
  ];
}
