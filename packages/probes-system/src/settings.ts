import {
  type Attempt,
  type Claim,
  effectFields,
  inTurn,
  type Machine,
  NiwaError,
  observed,
  type Provider,
  runAll,
  type Suggestion,
  textField,
  type Writer,
} from '@niwa/model';
import { ROOT_SECONDS, readSystemFile, writeSystemFile } from './system-file.ts';

const NAMES = ['ComputerName', 'HostName', 'LocalHostName'] as const;
const SHELLS = '/etc/shells';

/** These calls take their value as an argument, which no form can stand for. */
function byHand(value: string | undefined): Suggestion | undefined {
  return value === undefined
    ? undefined
    : { obstacle: `it is now ${value}; write that in its line`, refusal: { verb: 'edit', value } };
}

/** All three names are set, but only the one that the machine goes by is compared. */
export function hostnameProvider(machine: Machine): Provider {
  const nameIn = (claim: Claim | null | undefined): string | undefined =>
    textField(claim?.spec, 'name');
  const get = async (which: string): Promise<string> => {
    const { code, failure, stdout } = await machine.query({
      program: 'scutil',
      args: ['--get', which],
      seconds: ROOT_SECONDS,
    });
    // Status 1 says that it is not set.
    if (code === 0 || code === 1) return code === 0 ? stdout.trim() : '';
    throw new NiwaError('machine', { message: `the machine's name could not be read: ${failure}` });
  };
  const set = (writer: Writer, nameFor: (which: string) => string): Promise<Attempt> =>
    runAll(
      writer,
      NAMES.map((which) => ({
        program: 'scutil',
        args: ['--set', which, nameFor(which)],
        seconds: ROOT_SECONDS,
        asRoot: true,
      })),
    );

  return {
    kind: 'hostname',
    macOnly: true,
    mayPrompt: true,
    async observe(subjects) {
      const name = await get('LocalHostName');
      return subjects.map(() => observed({ spec: { name } }));
    },
    holds: (claim, state) => nameIn(claim) === nameIn(state),
    describe: (claim) => nameIn(claim) || 'not set',
    prepare: () => 'NamesSet',
    apply: (changes, { writer, amend }) =>
      inTurn(changes, async (change) => {
        const previous = await Promise.all(NAMES.map(async (which) => [which, await get(which)]));
        await amend(change, { NamesSet: Object.fromEntries(previous) });
        return set(writer, () => nameIn(change.declared) ?? '');
      }),
    reverse: (reversals, { writer }) =>
      inTurn(reversals, ({ step }) =>
        set(writer, (which) =>
          String(effectFields(step.effect)[which] ?? nameIn(step.found) ?? ''),
        ),
      ),
    toSource: async ({ actual }) => byHand(nameIn(actual)),
  };
}

export function loginShellProvider(machine: Machine): Provider {
  const pathIn = (claim: Claim | null | undefined): string | undefined =>
    textField(claim?.spec, 'path');
  const lineFor = (path: string): string => `${Buffer.from(path).toString('latin1')}\n`;
  const isListed = (path: string): boolean =>
    `\n${readSystemFile(machine, SHELLS)}\n`.replaceAll('\r', '').includes(`\n${lineFor(path)}`);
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
    kind: 'login_shell',
    macOnly: true,
    mayPrompt: true,
    async observe(subjects) {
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
      return subjects.map(() => observed({ spec: { path } }));
    },
    holds: (claim, state) => pathIn(claim) === pathIn(state),
    describe: (claim) => pathIn(claim) ?? 'not set',
    prepare({ declared }) {
      const path = pathIn(declared) ?? '';
      // As root, chsh would accept it, and the next login would have no shell.
      if (!machine.findProgram(path)) {
        throw new NiwaError('machine', {
          message: `${path} is not a program`,
          remedy: 'Declare its formula above this line.',
        });
      }
      return { ShellSet: { listed: isListed(path) } };
    },
    apply: (changes, { writer }) =>
      inTurn(changes, async ({ declared }) => {
        const [path, shells] = [pathIn(declared) ?? '', readSystemFile(machine, SHELLS)];
        const listed = isListed(path)
          ? undefined
          : await writeSystemFile(
              machine,
              writer,
              SHELLS,
              shells.replace(/[^\n]$/, '$&\n') + lineFor(path),
            );
        return listed && listed.status !== 'tried' ? listed : chsh(writer, path);
      }),
    reverse: (reversals, { writer }) =>
      inTurn(reversals, async ({ step }) => {
        const attempt = await chsh(writer, pathIn(step.found) ?? '');
        if (attempt.status !== 'tried' || effectFields(step.effect).listed) return attempt;
        const lines = readSystemFile(machine, SHELLS).split(/(?<=\n)/);
        return writeSystemFile(
          machine,
          writer,
          SHELLS,
          lines.filter((line) => line !== lineFor(pathIn(step.made) ?? '')).join(''),
        );
      }),
    toSource: async ({ actual }) => byHand(pathIn(actual)),
  };
}
