import { type Host, type Kind, NiwaError } from '@niwa/model';

const NOBODY = { message: 'it may raise a dialog, and nobody is there to answer' };

/**
 * A kind that may raise a dialog, held to one rule: the person is told beforehand, and with nobody
 * there, whatever would raise it is not done.
 */
export function mindingDialog(host: Host, kind: Kind): Kind {
  const { dialog, read, write, pull } = kind;
  if (!dialog) return kind;
  const { on, notice } = dialog;
  let told = false;

  function guarded<Args extends unknown[], T>(
    hook: (...args: Args) => Promise<T>,
    instead: (...args: Args) => T,
  ): (...args: Args) => Promise<T> {
    return async (...args) => {
      if (host.unattended) return instead(...args);
      if (!told) host.announce?.(notice);
      told = true;
      return hook(...args);
    };
  }
  const refuse = (): never => {
    throw new NiwaError('machine', NOBODY);
  };

  const writing: Kind = {
    ...kind,
    write: {
      ...write,
      mayPrompt: true,
      apply: guarded(write.apply, refuse),
      remove: write.remove && guarded(write.remove, refuse),
      reverse: write.reverse && guarded(write.reverse, refuse),
    },
  };
  if (on === 'write') return writing;

  const newcomers = pull?.newcomers && guarded(pull.newcomers, () => []);
  return {
    ...writing,
    read: {
      ...read,
      observe: guarded(read.observe, (lookups) =>
        lookups.map(() => ({ status: 'skipped', problem: NOBODY })),
      ),
    },
    // Nobody is asked for the sake of a kind that their config does not use.
    pull: {
      ...pull,
      enumerate: undefined,
      watch: undefined,
      newcomers: async (declared, ...rest) =>
        newcomers && declared.length > 0 ? newcomers(declared, ...rest) : [],
    },
  };
}
