import path from 'node:path';
import { type CredentialScan, NiwaError } from '@niwa/model';
import { type App, type AppOptions, openApp } from '../app.ts';
import { failureOf, messageOf, usageError } from '../diagnostics.ts';
import { masked, maskedReport } from '../masking.ts';
import { apply } from '../verbs/apply.ts';
import { checkConfig } from '../verbs/check.ts';
import { drop } from '../verbs/drop.ts';
import { whereToEdit } from '../verbs/edit.ts';
import { explain } from '../verbs/explain.ts';
import { history } from '../verbs/history.ts';
import { plan } from '../verbs/plan.ts';
import { pull } from '../verbs/pull.ts';
import { acceptedBy, sync } from '../verbs/sync.ts';
import { undo } from '../verbs/undo.ts';
import { upgrade } from '../verbs/upgrade.ts';
import { customKind, refuseUnfit } from './custom-kind.ts';
import { SdkError } from './error.ts';
import type { Niwa, OpenOptions } from './options.ts';

/** Whatever a method gives or throws passes the gate of the last app that it opened. */
async function guarded<T>(work: (open: typeof openApp) => Promise<T>): Promise<T> {
  let gate: Pick<CredentialScan, 'mask'> = { mask: (text) => text };
  try {
    const result = await work(async (...args) => {
      const app = await openApp(...args);
      gate = app.scan;
      return app;
    });
    return maskedReport(gate, result);
  } catch (error) {
    // Node prints the cause of an error that nobody catches.
    const cause =
      error instanceof NiwaError
        ? new NiwaError(
            error.code,
            ...error.diagnostics.map((each) => maskedReport(gate, masked(each))),
          )
        : error;
    throw new SdkError(maskedReport(gate, failureOf(error)), cause);
  }
}

/** sudo must not ask unbidden, and a run that quietly left such work out would look like a success. */
function refusePrivileged(work: readonly { readonly identity: string }[]): never {
  throw usageError(
    `an administrator is needed for ${work.map(({ identity }) => identity).join(', ')}; nothing was changed`,
    'Give `privileged: true` to let sudo ask, or `false` to leave that out.',
  );
}

/** Opens a config. Nothing of it is run until a method is called. */
export function open(options: OpenOptions = {}): Promise<Niwa> {
  return guarded(async () => {
    const { config, env, sandbox, kinds = [], onWarning } = options;
    // An empty path is a slip, and for a sandbox it would mean the real machine.
    if (config === '' || sandbox === '')
      throw usageError('config and sandbox cannot be empty', 'Give a folder, or leave it out.');
    const warn: AppOptions['onWarnings'] = (warnings) => {
      for (const warning of warnings) onWarning?.(messageOf(warning));
    };
    const where = {
      config: config && path.resolve(config),
      sandbox: sandbox && path.resolve(sandbox),
      env,
      onWarnings: warn,
    };
    refuseUnfit(kinds, await openApp(where));
    const extra = kinds.map(customKind);
    // An app keeps what it has read, so each call has its own.
    const call = <T>(verb: (app: App) => Promise<T>, privileged?: boolean): Promise<T> =>
      guarded(async (opened) => verb(await opened({ ...where, unprivileged: !privileged }, extra)));

    return {
      plan: () => call(async (app) => (await plan(app)).report()),
      apply: ({ force, only, dirty, privileged, keepGoing, verify, signal } = {}) =>
        call(async (app) => {
          const request = {
            force: force || undefined,
            only,
            dirty,
            privileged,
            keepGoing,
            verify,
            signal,
          };
          const { report, warnings } = await apply(app, {
            ...request,
            yes: true,
            onPrivileged: privileged ? undefined : refusePrivileged,
          });
          warn(warnings);
          return report;
        }, privileged),
      pull: ({ all, targets, remove, never, to, host, privileged, signal } = {}) =>
        call(
          async (app) =>
            (await pull(app, { all, targets, remove, never, to, host, signal, list: true })).report,
          privileged,
        ),
      remove: (targets, { privileged, signal } = {}) =>
        call(
          async (app) => (await drop(app, { verb: 'remove', targets, signal, yes: true })).report,
          privileged,
        ),
      forget: (targets) =>
        call(async (app) => (await drop(app, { verb: 'forget', targets })).report),
      undo: ({ target, force, privileged, signal } = {}) =>
        call(
          async (app) => (await undo(app, { target, force, signal, yes: true })).report,
          privileged,
        ),
      upgrade: ({ names, dryRun, privileged, signal } = {}) =>
        call(async (app) => {
          const onPrivileged = privileged ? undefined : refusePrivileged;
          const request = { names, dryRun, privileged, signal, onPrivileged };
          return (await upgrade(app, { ...request, yes: true })).report;
        }, privileged),
      check: (request = {}) =>
        guarded(async (opened) => {
          const app = await opened({ ...where, compileAll: true, unprivileged: true }, extra);
          return (await checkConfig(app, request)).report;
        }),
      history: () => call(history),
      explain: (target) => call(async (app) => (await explain(app, target)).report),
      edit: (target) => call((app) => whereToEdit(app, target)),
      sync: ({ accept, privileged, keepGoing, signal } = {}) =>
        guarded((opened) =>
          sync(() => opened({ ...where, unprivileged: !privileged }, extra), {
            signal,
            review: acceptedBy(accept),
            apply: {
              yes: true,
              privileged,
              keepGoing,
              onPrivileged: privileged ? undefined : refusePrivileged,
            },
          }),
        ),
    };
  });
}
