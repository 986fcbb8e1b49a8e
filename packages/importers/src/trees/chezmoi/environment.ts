import { posix } from 'node:path';
import {
  apiValue,
  below,
  type Condition,
  factIs,
  given,
  type Machine,
  type MachineFact,
  ON_A_MAC,
} from '@niwa/model';
import { attemptOr, exactText } from '../../reading.ts';
import type { Environment } from '../go-template/evaluate.ts';
import type { Builtin } from '../go-template/functions.ts';
import {
  type Datum,
  Found,
  Live,
  PartlyKnown,
  partsOf,
  plain,
  type Slot,
  type Table,
  Unknown,
} from '../go-template/values.ts';
import type { Variants } from '../go-template/variants.ts';
import type { Data } from './data.ts';

const UNKNOWN_FACTS =
  'args cacheDir command commandDir config configFile executable fqdnHostname gid group kernel sourceFile targetFile uid version windowsVersion';
export const HOME_SLOT: Slot = { name: 'home', value: apiValue('home') };
const HOME = new Live(HOME_SLOT);
const BREW_PREFIX = { name: 'brew_prefix', value: apiValue('brew.prefix') };

const FACT_NAMES = { platform: 'os', arch: 'arch', name: 'host', distro: 'distro' } as const;

export function slotFor(fact: MachineFact): Slot {
  return { name: FACT_NAMES[fact], value: apiValue(`machine.${fact}`), fact };
}

export interface Environments {
  /** For a file, whose facts are filled in by niwa on each machine. */
  readonly live: Environment;
  /** The same with only this machine's data, where `live` has some that varies. */
  readonly stored?: Environment;
  /** For text that is read now, on machines whose system and processor are known. */
  readonly settled: Variants;
  /** The same for the config's own template, where the home folder must show as that. */
  readonly ofConfig: Variants;
}

/** Data that differs between machines. */
export interface Derived extends Pick<Variants, 'questions'> {
  table(home: Datum, known: Condition): Table;
}

const withText =
  (compute: (text: string) => Datum | undefined): Builtin =>
  (datum = null, more) => {
    const text = plain(datum);
    return typeof text === 'string' && more === undefined ? compute(text) : undefined;
  };

/** What `brew --prefix` prints is known without running it. */
function output(isLive: boolean): Builtin {
  return (...args) => {
    const words = args.map(plain);
    const line = words.every((word) => typeof word === 'string') ? words.join('\0') : '';
    const [isPrefix, folder, formula] =
      /^(?:(\/opt\/homebrew|\/usr\/local)\/bin\/)?brew\0--prefix(?:\0(\w[\w@.+-]*))?$/.exec(line) ??
      [];
    if (!isPrefix || !(folder || isLive)) return new Unknown('it calls `output`');
    return new Live(folder ?? BREW_PREFIX, formula ? `/opt/${formula}\n` : '\n');
  };
}

export function environmentsOf(
  machine: Machine,
  tree: string,
  root: string,
  { table, lacking }: Data,
  derived?: Derived,
): Environments {
  const { home } = machine.paths;
  const inTree = (path: string): string | undefined => {
    const whole = posix.resolve(root, path);
    const isInside = below(machine.files.realPath(tree), machine.files.realPath(whole));
    return attemptOr(
      () => (isInside ? exactText(machine, whole) : undefined),
      () => undefined,
    );
  };
  const stat: Builtin = (datum = null) => {
    const [first, ...rest] = partsOf(datum)?.filter((part) => part !== '') ?? [];
    const path = plain(first === HOME_SLOT ? new Live('~', ...rest) : datum);
    const isSure = typeof path === 'string' && /^~?\//.test(path);
    return isSure ? new Found({ exists: machine.abbreviate(path) }) : undefined;
  };

  const environment = (os: Datum, arch: Datum, homeDir: Datum, data: Table): Environment => ({
    facts: 'chezmoi',
    lacking,
    data: {
      ...data,
      chezmoi: {
        ...Object.fromEntries(
          UNKNOWN_FACTS.split(' ').map((name) => [
            name,
            new Unknown(`it asks for .chezmoi.${name}`),
          ]),
        ),
        os,
        arch,
        homeDir,
        homedir: homeDir,
        destDir: homeDir,
        hostname: new Live(slotFor('name')),
        osRelease: new PartlyKnown('it asks for more of .chezmoi.osRelease than its id', {
          id: new Live(slotFor('distro')),
        }),
        username: new Live({ name: 'username', value: machine.facts.user() }),
        sourceDir: root,
        workingTree: tree,
        pathSeparator: '/',
        pathListSeparator: ':',
      },
    },
    functions: {
      stat,
      // They differ only for a link that leads nowhere.
      lstat: stat,
      output: output(homeDir === HOME),
      include: withText(inTree),
      glob: (path = null) => (/[*?[{]/.test(String(partsOf(path))) ? undefined : stat(path)),
      env: withText((name) => {
        if (name === 'HOME') return homeDir;
        const isUsual = /^XDG_[A-Z]+_HOME$/.test(name) && !machine.variable(name);
        return isUsual ? '' : new Unknown(`it reads $${name}`);
      }),
      lookPath: withText((name) => {
        if (name.includes('/')) return stat(name);
        const path = {
          name: `${name.replace(/\W+/g, '_')}_path`,
          value: apiValue('machine.which', name),
        };
        return new Found({ command: name }, homeDir === HOME ? path : undefined);
      }),
      onepasswordRead: withText((name) => {
        const word = name.split('/').slice(3).join('_').replace(/\W+/g, '_').toLowerCase();
        const value = apiValue('secret', { name, from: 'op' });
        return new Live({ name: word, value, isSecret: true });
      }),
    },
    template: (name) => inTree(`.chezmoitemplates/${name}`),
    file: inTree,
  });

  const variants = (homeDir: Datum): Variants => ({
    questions: derived?.questions ?? [],
    environment: (known) =>
      environment(
        given(known, ON_A_MAC) === true ? 'darwin' : 'linux',
        given(known, factIs('arch', 'arm64')) === true ? 'arm64' : 'amd64',
        homeDir,
        derived?.table(homeDir, known) ?? table,
      ),
  });
  const live = (data: Table): Environment =>
    environment(new Live(slotFor('platform')), new Live(slotFor('arch')), HOME, data);
  return {
    live: live(derived?.table(HOME, true) ?? table),
    stored: derived && live(table),
    settled: variants(home),
    ofConfig: variants(HOME),
  };
}
