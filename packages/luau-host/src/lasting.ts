// A kind that a config defines is made of the script's functions, which end with their VM. The
// engine may want it after that, as for an orphan, so the config is then run again to lend them.
import { type Config, type Kind, lazyResult, NiwaError, type Run, UNCHANGED } from '@niwa/model';

type Borrow = <T>(work: (kind: Kind) => Promise<T>) => Promise<T>;

/** Runs a config only to have `work` done with one of its kinds. What it declares goes nowhere. */
async function withKind<T>(
  config: Config,
  name: string,
  work: (kind: Kind) => Promise<T>,
): Promise<T> {
  let kind: Kind | undefined;
  let outcome: Promise<T> | undefined;
  await config({
    pass: 'check',
    declare: () => lazyResult(async () => UNCHANGED),
    settle: async () => {},
    attempt: (body) => body(),
    whole: (body) => body().then(() => true),
    isAcknowledged: () => false,
    markPartial: () => {},
    define(each) {
      if (each.name === name) kind = each;
    },
    async close() {
      outcome = kind && work(kind);
      // A failure is the caller's to hear of, and no mistake of the script's.
      await outcome?.catch(() => {});
    },
  });
  if (outcome) return outcome;
  throw new NiwaError('config', {
    message: `the config does not always define the kind "${name}"`,
    remedy: 'Define it outside any condition on a result.',
  });
}

/** The same kind, with each hook that may call into the script going through `borrow`. */
function borrowing(kind: Kind, borrow: Borrow): Kind {
  const { read, write } = kind;
  return {
    ...kind,
    read: { ...read, observe: (...args) => borrow((live) => live.read.observe(...args)) },
    write: {
      ...write,
      apply: (...args) => borrow((live) => live.write.apply(...args)),
      remove: write.remove && ((...args) => borrow(async (live) => live.write.remove?.(...args))),
      reverse:
        write.reverse && ((...args) => borrow(async (live) => live.write.reverse?.(...args))),
    },
  };
}

/** A config whose kinds outlast each pass. `again` runs the same text, and says nothing. */
export function lasting(config: Config, again: Config): Config {
  return async (run) => {
    let ended = false;
    const own: Run = {
      pass: run.pass,
      declare: (declaration) => run.declare(declaration),
      settle: () => run.settle(),
      attempt: (body) => run.attempt(body),
      whole: (body) => run.whole(body),
      isAcknowledged: (identity) => run.isAcknowledged(identity),
      markPartial: () => run.markPartial(),
      close: () => run.close(),
      define: (kind) =>
        run.define(
          borrowing(kind, (work) => (ended ? withKind(again, kind.name, work) : work(kind))),
        ),
    };
    try {
      await config(own);
    } finally {
      ended = true;
    }
  };
}
