import {
  type Call,
  defineCall,
  type Fact,
  type Machine,
  perPass,
  type ScriptFunction,
} from '@niwa/model';
import * as z from 'zod';

/** The calls that belong to the language of a config, and to no kind. */
export function builtinCalls(machine: Machine): Call[] {
  const isOnPath = perPass((name) =>
    name.includes('/')
      ? machine.files.follow(machine.locate(name))?.type === 'file'
      : machine.findProgram(name) !== undefined,
  );
  return [
    defineCall({
      name: 'command',
      parameters: [z.string().regex(/^[^\0]+$/, "a program's name")],
      invoke: ({ run }, name) => isOnPath(run, name),
    }),
    defineCall({
      name: 'try',
      parameters: [z.custom<ScriptFunction>((body) => typeof body === 'function', 'a function')],
      invoke: ({ run }, body) => run.attempt(body),
    }),
  ];
}

function readTags({ files, paths }: Machine): string[] {
  const file = `${paths.state}/tags`;
  const text = files.stat(file) ? new TextDecoder().decode(files.read(file)) : '';
  return text.split(/\s+/).filter((tag) => tag !== '');
}

export function builtinFacts(machine: Machine): Fact[] {
  return [
    { name: 'home', read: () => machine.paths.home },
    { name: 'machine.name', read: machine.facts.name },
    { name: 'machine.owner', read: machine.facts.owner },
    { name: 'machine.os', read: machine.facts.os },
    { name: 'machine.arch', read: () => machine.arch },
    { name: 'machine.platform', read: () => machine.platform },
    {
      name: 'machine.tags',
      read: () => ({ table: Object.fromEntries(readTags(machine).map((tag) => [tag, true])) }),
    },
  ];
}
