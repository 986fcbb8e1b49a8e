import fs from 'node:fs';
import { callTool } from '../stand-ins/as-function.ts';
import { TOOLS } from '../stand-ins/tools.ts';

/** The machine that the next verb finds, and what is put around its writer. */
export const ports = { env: {}, wrap: (writer) => writer };

/** How many edits of a config have been worked out, and what happens after each. */
export const drafts = { count: 0, after: () => {} };

const isStandIn = (file) =>
  fs.lstatSync(file).isFile() && fs.readFileSync(file, 'latin1').includes('stand-ins.cjs');

/** A stand-in is called as a function. Any other program on the world's PATH is left to `real`. */
const runner = (real) => async (command) => {
  const { program, args } = command;
  const tool = program.split('/').at(-1);
  const file = program.startsWith(`${ports.env.NIWA_ROOT}/`)
    ? program
    : `${ports.env.PATH}/${tool}`;
  if (!TOOLS[tool] || !fs.existsSync(file) || !isStandIn(file)) return real(command);
  const env = {
    ...process.env,
    ...ports.env,
    ...command.env,
    ...(command.asRoot && { SUDO_USER: 'me' }),
  };
  const ran = callTool(tool, args, env);
  return { ...ran, failure: ran.code ? `${tool} exited with status ${ran.code}` : undefined };
};

/** The real ports, but for processes, and with no real sync: nothing here outlives a real crash. */
export function wired(real) {
  return {
    ...real,
    createMachine(options) {
      const machine = real.createMachine({ ...options, env: ports.env });
      const facts = { ...machine.facts, name: async () => 'air', id: async () => 'ID' };
      return {
        ...machine,
        facts,
        query: runner(machine.query),
        now: () => new Date('2030-01-31T09:00:00Z'),
      };
    },
    createWriter(options) {
      const writer = real.createWriter({ ...options, env: ports.env });
      const run = options?.sandbox ? writer.run : runner(writer.run);
      return ports.wrap({ ...writer, run, files: { ...writer.files, sync: async () => {} } });
    },
  };
}
