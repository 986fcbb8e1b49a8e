import { type Completion, type Machine, NiwaError, type Problem } from '@niwa/model';
import { ESCROW_NAME, type SealingKey } from './keys.ts';

/** A locked keychain or 1Password waits for a person to answer a dialog. */
const DIALOG_SECONDS = 5 * 60;
const NOT_IN_KEYCHAIN = 44;

export const RESTORE_KEY =
  'Run `niwa seal-key restore` to bring the key that sealed it to this machine.';

/** One place where secrets are kept. What its programs print is never passed on. */
export interface Source {
  /** Reads no value. True also when there is no telling. */
  mayHave(name: string): Promise<boolean>;
  /** Nothing, when it is not there. */
  read(name: string): Promise<string | undefined>;
}

export function keychain(machine: Machine): Source {
  const find = async (name: string, ...flags: string[]): Promise<Completion | undefined> => {
    if (!machine.findProgram('security')) return undefined;
    const args = ['find-generic-password', '-s', 'niwa', '-a', name, ...flags];
    const completion = await machine.query({ program: 'security', args, seconds: DIALOG_SECONDS });
    return completion.code === NOT_IN_KEYCHAIN ? undefined : completion;
  };
  return {
    mayHave: async (name) => (await find(name)) !== undefined,
    async read(name) {
      // -w would print some values as bare hex, which cannot be told from a value that is hex.
      const found = await find(name, '-g');
      if (!found) return undefined;
      const [line, hex, text = ''] =
        /^password: (?:0x([0-9A-F]+).*|"(.*)")?$/m.exec(found.stderr) ?? [];
      if (line && !found.failure) return hex ? Buffer.from(hex, 'hex').toString() : text;
      throw new NiwaError('machine', {
        message: `the keychain did not give up "${name}": ${found.failure ?? 'its answer was not understood'}`,
        remedy: 'Unlock it with `security unlock-keychain`, then run niwa again.',
      });
    },
  };
}

export function ageFileOf(name: string): string {
  return `secrets/${name}.age`;
}

/** The names of the secrets that the repo has age files for. */
export function ageFileNames({ files, paths }: Machine): string[] {
  const names = files.list(`${paths.config}/secrets`).map(({ name }) => name);
  return names
    .flatMap((name) => /^([^.].*)\.age$/s.exec(name)?.[1] ?? [])
    .filter((name) => name !== ESCROW_NAME);
}

export function damagedSecret(name: string): Problem {
  return {
    message: `${ageFileOf(name)} is damaged, and no key opens it`,
    remedy: `Take a whole version from git, or seal it again with \`niwa add secret ${name}\`.`,
  };
}

export function ageFiles({ files, paths }: Machine, key: SealingKey): Source {
  const pathOf = (name: string): string => `${paths.config}/${ageFileOf(name)}`;
  const has = (name: string): boolean =>
    !name.split('/').includes('..') && files.follow(pathOf(name)) !== undefined;
  return {
    mayHave: async (name) => has(name),
    async read(name) {
      if (!has(name)) return undefined;
      const plain = await key.open(files.read(pathOf(name)));
      if (plain === 'damaged') throw new NiwaError('machine', damagedSecret(name));
      if (plain !== 'locked') return withKeysLineEnd(withoutLineEnd(Buffer.from(plain).toString()));
      const message = `${ageFileOf(name)} cannot be opened with ${key.exists ? "this machine's key" : 'no key'}`;
      throw new NiwaError('machine', { message, remedy: RESTORE_KEY });
    },
  };
}

/**
 * The line end after a value of one line comes from `echo` or an editor. One of several lines is a
 * file, such as a private key, and keeps every byte.
 */
export function withoutLineEnd(text: string): string {
  return /^([^\r\n]*)[\r\n]*$/.exec(text)?.[1] ?? text;
}

/** niwa 0.3 sealed a private key without its last line end, and OpenSSH refuses such a key. */
function withKeysLineEnd(text: string): string {
  const lineEnd = /^-----BEGIN [A-Z\d ]*PRIVATE KEY[A-Z ]*-----(\r?\n)/m.exec(text)?.[1];
  return lineEnd && /\n-----END [A-Z\d ]+-----$/.test(text) ? text + lineEnd : text;
}

export function onePassword(machine: Machine): Source {
  return {
    mayHave: async () => true,
    async read(reference) {
      const command = {
        program: 'op',
        args: ['read', reference],
        seconds: DIALOG_SECONDS,
        mayPrompt: true,
      };
      const { failure, stdout } = await machine.query(command);
      if (!failure) return stdout.replace(/\n$/, '');
      throw new NiwaError('machine', {
        message: `1Password did not give up ${reference}: ${failure}`,
        remedy: 'Install its command-line tool, sign in with `op signin`, and check the reference.',
      });
    },
  };
}
