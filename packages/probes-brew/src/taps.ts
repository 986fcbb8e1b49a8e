import { readText } from '@niwa/files';
import { inTurn, UNTYPED } from '@niwa/kind';
import {
  type Actual,
  type Attempt,
  actualOf,
  type Claim,
  field,
  isList,
  type Kind,
  type Lookup,
  type Machine,
  type Observation,
  type Reversal,
  type Rewrite,
  textField,
  type Value,
} from '@niwa/model';
import { type Brew, brewFor, brewProblem } from './brew.ts';
import { findBrewed, findInstallation, type Installation, NO_HOMEBREW } from './installation.ts';
import { normaliseTap } from './names.ts';
import { installed } from './shelf.ts';

/** These come from Homebrew's API, and are there without a folder. */
const BUILT_IN = ['homebrew/core', 'homebrew/cask'];
const GITHUB = 'https://github.com/';

const isTrusted = ({ spec }: Pick<Actual, 'spec'>): boolean => field(spec, 'trusted') === true;
/** A password in an address belongs to this machine, and not in a config. */
const withoutLogin = (url: string): string => url.replace(/^(https?:\/\/)[^/@]*@/i, '$1');
/** As for brew, every form of a GitHub remote is one address. */
const bareUrl = (url: string): string =>
  withoutLogin(url)
    .toLowerCase()
    .replace(/^([a-z][a-z\d+.-]*:\/\/([^@/]+@)?github\.com\/|([^@/]+@)?github\.com:)/, GITHUB)
    .replace(/(\.git)?\/*$/, '');

function trustedTaps(machine: Machine): string[] {
  const xdg = machine.variable('XDG_CONFIG_HOME');
  const file = `${xdg ? `${xdg}/homebrew` : `${machine.paths.home}/.homebrew`}/trust.json`;
  const store: Value = JSON.parse(readText(machine.files, file) ?? '{}');
  const taps = field(store, 'trustedtaps');
  return isList(taps) ? taps.map((tap) => bareUrl(String(tap))) : [];
}

function observeTap(
  machine: Machine,
  installation: Installation,
  lookup: Pick<Lookup, 'key' | 'declared'>,
): Observation {
  const { key, declared } = lookup;
  if (BUILT_IN.includes(key)) return { status: 'present', actual: { spec: { trusted: true } } };
  const folderName = key.replace('/', '/homebrew-');
  const folder = `${installation.taps}/${folderName}`;
  if (!machine.files.follow(folder)) {
    return findBrewed(machine, 'brew')
      ? { status: 'absent' }
      : { status: 'unknown', problem: NO_HOMEBREW, lacks: 'brew' };
  }

  const [, remote] =
    /^\s*url\s*=\s*(.+?)\s*$/m.exec(readText(machine.files, `${folder}/.git/config`) ?? '') ?? [];
  const wanted = textField(declared?.spec, 'url');
  if (remote && wanted && bareUrl(remote) !== bareUrl(wanted)) {
    const problem = {
      message: `it is tapped from ${withoutLogin(remote)}, not from ${withoutLogin(wanted)}`,
      remedy: `Run \`brew untap ${key}\` first, or correct the url.`,
    };
    return { status: 'unknown', problem };
  }
  // A tap with a remote of its own is trusted only under that address.
  const usual = GITHUB + folderName;
  const address = bareUrl(remote ?? usual);
  const names = address === usual ? [key, usual] : [address];
  const trusted = trustedTaps(machine).some((tap) => names.includes(tap));
  // A private tap may be reached only over SSH, so that form is worth writing down.
  const isUsual = address === usual && (remote ?? usual).startsWith('http');
  const url = remote && !isUsual ? withoutLogin(remote) : undefined;
  return { status: 'present', actual: { spec: { trusted, ...(url && { url }) } } };
}

/** brew does not untap while any of a tap's packages is installed. */
function inUse(machine: Machine, key: string): Attempt | undefined {
  const names = [...installed(machine, 'formula'), ...installed(machine, 'cask')]
    .filter(({ tap }) => tap === key)
    .map(({ name }) => name);
  return names.length > 0
    ? { status: 'needless', note: `in use by ${names.join(', ')}` }
    : undefined;
}

async function brewAll(brew: Brew, commands: readonly string[][]): Promise<Attempt> {
  for (const args of commands) {
    const completion = await brew(...args);
    if (!completion.failure) continue;
    return { status: 'failed', problem: brewProblem(args.slice(0, 2).join(' '), completion) };
  }
  return { status: 'tried' };
}

export function tapRewrite(name: string, { spec }: Claim = { spec: {} }): Rewrite {
  const key = normaliseTap(name);
  const url = textField(spec, 'url');
  const fields = { ...(url && { url }), ...(isTrusted({ spec }) && { trusted: true }) };
  return {
    forms: [{ call: 'brew.tap', args: [key], fields }],
    declares: new Map([[key, { spec }]]),
  };
}

function tap(
  brew: Brew,
  key: string,
  declared: Claim,
  actual: Claim | undefined,
): Promise<Attempt> {
  const url = textField(declared.spec, 'url');
  return brewAll(brew, [
    ...(actual ? [] : [['tap', key, ...(url ? [url] : [])]]),
    ...(isTrusted(declared) ? [['trust', key]] : []),
  ]);
}

async function untap(machine: Machine, brew: Brew, reversal: Reversal): Promise<Attempt> {
  const { key, step, actual } = reversal;
  if (step.made === null && step.found) return tap(brew, key, step.found, actual);
  if (!actual) return { status: 'needless', note: 'the tap is gone' };
  const untrust = step.made && isTrusted(step.made) && isTrusted(actual) ? [['untrust', key]] : [];
  if (step.found) return brewAll(brew, untrust);

  const kept = inUse(machine, key);
  if (kept) return kept;
  const { status } = await brewAll(brew, untrust);
  const attempt = await brewAll(brew, [['untap', key]]);
  const note = status === 'tried' ? undefined : 'brew still trusts it';
  return attempt.status === 'tried' ? { status: 'tried', note } : attempt;
}

export function tapProvider(machine: Machine): Kind {
  return {
    name: 'brew.tap',
    spec: UNTYPED,
    identity: {
      normalise: normaliseTap,
    },
    read: {
      async observe(lookups) {
        const installation = findInstallation(machine);
        return lookups.map((lookup) => observeTap(machine, installation, lookup));
      },
      holds(claim, state) {
        const [wanted, found] = [claim, state].map(({ spec }) => textField(spec, 'url'));
        const elsewhere = wanted && found && bareUrl(wanted) !== bareUrl(found);
        return !elsewhere && (!isTrusted(claim) || isTrusted(state));
      },
    },
    write: {
      batchSize: 1,
      // git may ask for the credentials of a private tap.
      mayPrompt: true,
      removable: (key) => !BUILT_IN.includes(key),
      prepare: ({ actual, removal }) =>
        (removal && 'TapRemoved') || (actual ? 'TapTrusted' : 'TapAdded'),
      apply: (changes, tools) =>
        inTurn(changes, ({ key, declared, actual }) =>
          tap(brewFor(machine, tools, true), key, declared, actual),
        ),
      remove: (changes, tools) =>
        inTurn(
          changes,
          ({ key }) =>
            inUse(machine, key) ?? brewAll(brewFor(machine, tools, true), [['untap', key]]),
        ),
      reverse: (reversals, tools) =>
        inTurn(reversals, (reversal) => untap(machine, brewFor(machine, tools, true), reversal)),
    },
    show: {
      describe: (claim) => (isTrusted(claim) ? 'tapped and trusted' : 'tapped'),
      summarise: ({ declared, actual }) => {
        if (actual) return 'trust';
        return isTrusted(declared) ? 'tap and trust' : 'tap';
      },
    },
    pull: {
      async enumerate() {
        const installation = findInstallation(machine);
        const names = (folder: string): string[] =>
          machine.files.list(folder).flatMap(({ name }) => (name.startsWith('.') ? [] : name));
        return names(installation.taps)
          .flatMap((user) =>
            names(`${installation.taps}/${user}`).map((repo) => normaliseTap(`${user}/${repo}`)),
          )
          .filter((key) => !key.startsWith('homebrew/'))
          .map((key) => ({
            key,
            actual: actualOf(observeTap(machine, installation, { key })),
            module: 'cli',
          }));
      },
      async toSource({ key, declared, actual }) {
        if (!actual) return undefined;
        if (!declared) return { rewrite: tapRewrite(key, actual), refusal: { verb: 'add' } };
        const forms = [{ call: 'brew.tap', args: [key], fields: { trusted: false } }];
        return {
          rewrite: { forms, declares: new Map([[key, actual]]) },
          refusal: { verb: 'edit' },
        };
      },
    },
  };
}
