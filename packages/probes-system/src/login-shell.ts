import { inTurn, runAll, UNTYPED } from '@niwa/kind';
import {
  type Attempt,
  type Claim,
  effectFields,
  type Kind,
  type Machine,
  NiwaError,
  observed,
  textField,
  type Writer,
} from '@niwa/model';
import { appending, inverse, linesOf, swapped, swapsIn } from './swaps.ts';
import { editSystemFile, ROOT_SECONDS, readSystemFile } from './system-file.ts';

const SHELLS = '/etc/shells';

export function loginShellProvider(machine: Machine): Kind {
  const pathIn = (claim: Claim | null | undefined): string | undefined =>
    textField(claim?.spec, 'path');
  const lineFor = (path: string): string => Buffer.from(path).toString('latin1');
  const lists = (path: string) => (line: string) => line.trim() === lineFor(path);
  const chsh = (writer: Writer, path: string): Promise<Attempt> =>
    runAll(writer, [
      {
        program: 'chsh',
        args: ['-s', path, machine.facts.user()],
        seconds: ROOT_SECONDS,
        asRoot: true,
      },
    ]);

  return {
    name: 'login_shell',
    platforms: ['darwin'],
    spec: UNTYPED,
    read: {
      async observe(lookups) {
        // $SHELL only says what it was at the last login.
        const args = ['.', '-read', `/Users/${machine.facts.user()}`, 'UserShell'];
        const { failure, stdout } = await machine.query({
          program: 'dscl',
          args,
          seconds: ROOT_SECONDS,
        });
        const path = /^UserShell:\s+(.+)$/m.exec(stdout)?.[1];
        if (!path)
          throw new NiwaError('machine', {
            message: `the login shell could not be read: ${failure ?? 'dscl did not say'}`,
          });
        return lookups.map(({ declared }) => {
          // The record outlives the program, as when its formula is uninstalled.
          const inactive = path === pathIn(declared) && !machine.findProgram(path);
          return observed({ spec: { path }, inactive });
        });
      },
      holds: (claim, state) => pathIn(claim) === pathIn(state),
    },
    write: {
      mayPrompt: true,
      prepare({ declared }) {
        const path = pathIn(declared) ?? '';
        // As root, chsh would accept it, and the next login would have no shell.
        if (!machine.findProgram(path)) {
          throw new NiwaError('machine', {
            message: `${path} is not a program`,
            remedy: 'Declare its formula above this line.',
          });
        }
        const shells = readSystemFile(machine, SHELLS);
        const listed = linesOf(shells).some(lists(path));
        return { ShellSet: { listed, swaps: listed ? [] : [appending(shells, lineFor(path))] } };
      },
      apply: (changes, { writer }) =>
        inTurn(changes, async ({ declared, effect }) => {
          const listed = await editSystemFile(machine, writer, SHELLS, (text) =>
            swapped(text, swapsIn(effect)),
          );
          return listed.status === 'tried' ? chsh(writer, pathIn(declared) ?? '') : listed;
        }),
      reverse: (reversals, { writer }) =>
        inTurn(reversals, async ({ step: { effect, found, made } }) => {
          const attempt = await chsh(writer, pathIn(found) ?? '');
          if (attempt.status !== 'tried' || effectFields(effect).listed) return attempt;
          return editSystemFile(machine, writer, SHELLS, (text) => {
            // niwa 0.2 recorded no swaps, and a line that was edited since no longer fits them.
            const lines = linesOf(swapped(text, inverse(swapsIn(effect))) ?? text);
            return lines.filter((line) => !lists(pathIn(made) ?? '')(line)).join('');
          });
        }),
    },
    show: {
      describe: (claim) => pathIn(claim) ?? 'not set',
      summarise: ({ declared, actual }) =>
        actual?.inactive ? `${pathIn(declared)} is not a program` : undefined,
    },
    pull: {
      async toSource({ key, actual }) {
        const path = pathIn(actual);
        if (!actual || actual.inactive || path === undefined) return undefined;
        const forms = [{ call: 'login_shell', args: [path] }];
        return {
          rewrite: { forms, declares: new Map([[key, actual]]) },
          refusal: { verb: 'edit', value: path },
        };
      },
    },
  };
}
