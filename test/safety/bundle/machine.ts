// The real ports, but for processes, and with no real sync: nothing here outlives a real crash.
import fs from 'node:fs';
import * as real from '@niwa/machine';
import { createFacts } from '../../../packages/machine/src/facts.ts';
import { callTool } from '../../stand-ins/as-function.ts';
import { TOOLS } from '../../stand-ins/tools.ts';

export * from '@niwa/machine';

/** The machine that the next verb finds, and what is put around its writer. */
export const ports = { env: {}, wrap: (writer) => writer };

const isStandIn = (file) =>
  fs.lstatSync(file).isFile() && fs.readFileSync(file, 'latin1').includes('stand-ins.cjs');

/** A stand-in is called as a function. Any other program on the world's PATH is left to `start`. */
const runner = (start) => async (command) => {
  const { program, args } = command;
  const tool = program.split('/').at(-1);
  const file = program.startsWith(`${ports.env.NIWA_ROOT}/`)
    ? program
    : `${ports.env.PATH}/${tool}`;
  if (!TOOLS[tool] || !fs.existsSync(file) || !isStandIn(file)) return start(command);
  const env = { ...ports.env, ...command.env, ...(command.asRoot && { SUDO_USER: 'me' }) };
  const ran = callTool(tool, args, env);
  return { ...ran, failure: ran.code ? `${tool} exited with status ${ran.code}` : undefined };
};

export function createMachine(options) {
  const machine = real.createMachine({ ...options, env: ports.env });
  const query = runner(machine.query);
  const facts = createFacts({ ...machine, query }, ports.env);
  return {
    ...machine,
    facts: { ...facts, name: async () => 'air', id: async () => 'ID' },
    query,
    now: () => new Date('2030-01-31T09:00:00Z'),
  };
}

export function createWriter(options) {
  const writer = real.createWriter({ ...options, env: ports.env });
  const run = options?.sandbox ? writer.run : runner(writer.run);
  return ports.wrap({ ...writer, run, files: { ...writer.files, sync: async () => {} } });
}
