import { posix } from 'node:path';
import { type Dotfile, type Finding, notCarried, type Placed } from '@niwa/kind/importing';
import {
  type Condition,
  type Dict,
  field,
  isDict,
  isList,
  type Machine,
  textField,
  type Value,
} from '@niwa/model';
import { parse } from 'yaml';
import { attemptOr, glance, type Reading, textAt } from '../reading.ts';
import { orListed, readAs } from '../single-files.ts';
import { linked, optionsOf, targetOf } from './dotbot-links.ts';
import { profiledConfigs } from './dotbot-profiles.ts';
import type { Mirror } from './mirror.ts';
import { type Tree, unplaced } from './tree.ts';

const USUAL_NAME = /^\.?(install|dotbot)\.conf\.(ya?ml|json)$/;
const DIRECTIVES = ['link', 'create', 'clean', 'defaults'];
/** The directives of plugins that list what a Brewfile would. */
const BREWFILE_WORDS = ['tap', 'brew', 'cask'];

function tasksIn(text: string): Dict[] {
  // As in Python's YAML, the last of two equal keys wins, 0700 is octal, and a bracket may close at the margin.
  const indented = text.replace(/^[\]}]/gm, `${' '.repeat(40)}$&`);
  const tasks: unknown = parse(indented, { version: '1.1', uniqueKeys: false, logLevel: 'error' });
  return isList(tasks)
    ? tasks.filter(isDict)
    : notCarried("it is not a list of dotbot's directives");
}

export function isDotbotConfig(machine: Machine, path: string): boolean {
  if (!/\.(ya?ml|json)$/.test(path)) return false;
  const tasks = attemptOr(
    () => tasksIn(glance(machine, path)),
    () => [],
  );
  return tasks.some((task) => DIRECTIVES.some((name) => name in task));
}

/** The one with the usual name, any that the repository's installer names, and those of all its profiles. */
export function dotbotConfigs(machine: Machine, repo: string): string[] {
  const usual = machine.files.list(repo).flatMap(({ name }) => (USUAL_NAME.test(name) ? name : []));
  const installer = ['install', 'install.sh']
    .map((name) => glance(machine, `${repo}/${name}`))
    .join('\n');
  const named =
    /dotbot/i.test(installer) &&
    installer.replace(/^\s*#.*/gm, '').match(/[\w./-]+\.(ya?ml|json)\b/g);
  const paths = [...usual, ...(named || [])].map((name) => posix.join(repo, name));
  const found = paths.filter(
    (path) => usual.includes(posix.basename(path)) || isDotbotConfig(machine, path),
  );
  const { shared } = profiledConfigs(machine, repo);
  return [
    ...new Set([...found, ...(shared.some((path) => isDotbotConfig(machine, path)) ? shared : [])]),
  ];
}

/** The folder from which a config's paths count. */
export function dotbotRepo(machine: Machine, config: string): string {
  const [own, above] = [posix.dirname(config), posix.join(config, '../..')];
  const { shared, others } = profiledConfigs(machine, posix.dirname(above));
  if ([...shared, ...others].includes(config)) return posix.dirname(above);
  return dotbotConfigs(machine, above).includes(config) ? above : own;
}

/** The machines on which a shell's test succeeds, by what the script reader makes of a line under it. */
function conditionOf(reading: Reading, path: string, test: Value | undefined): Condition {
  if (test === undefined || test === null) return true;
  const found = readAs(reading, 'script', path, `if ${test}\nthen mkdir /niwa\nfi`);
  const { reason } = found.find((each) => each.reason) ?? {};
  if (reason) notCarried(`niwa cannot work out its condition: ${test}`);
  const line = found.find(({ form }) => form);
  return line ? (line.when ?? true) : false;
}

function readConfig(reading: Reading, repo: string, mirror: Mirror, from: string): Tree {
  const { machine } = reading;
  const text = textAt(machine, from);
  const lines = text.split('\n');
  let cursor = 0;
  /** Entries are met in the file's order, so each is looked for below the last. */
  const lineOf = (words: string): number => {
    const first = /\S+( \S+)?/.exec(words)?.[0] ?? '';
    const at = lines.findIndex(
      (line, index) => index >= cursor && !/^\s*#/.test(line) && line.includes(first),
    );
    cursor = Math.max(at, cursor);
    return cursor + 1;
  };
  const dotfiles: Dotfile[] = [];
  const findings: Finding[] = [];
  const entry = (words: string, read: (place: Placed) => Dotfile[]): void => {
    const place = { from, target: words, line: lineOf(words), text: words };
    dotfiles.push(
      ...attemptOr(
        () => read(place),
        (reason): Dotfile[] => [{ ...place, type: 'left', reason }],
      ),
    );
  };
  const run = (type: 'script' | 'brewfile', words: string, source: string): void => {
    const line = lineOf(words);
    const found = orListed(reading, from, () => readAs(reading, type, from, source));
    const file = machine.abbreviate(from);
    findings.push(
      ...found.map((each) =>
        each.file === file ? { ...each, line: line + (each.line ?? 1) - 1 } : each,
      ),
    );
  };

  let defaults: Value | undefined;
  for (const [directive, value] of tasksIn(text).flatMap((task) => Object.entries(task))) {
    const place = { from, target: '~', line: lineOf(directive), text: directive };
    const items = isList(value) ? value : [];
    const entries = isDict(value)
      ? Object.entries(value)
      : items.map((item) => [String(item), undefined] as const);
    if (directive === 'defaults') defaults = value;
    else if (directive === 'link') {
      for (const [target, given] of entries) {
        entry(target, (at) => {
          const options = optionsOf(field(defaults, directive), given);
          const when = conditionOf(reading, from, options.if);
          return when === false
            ? [{ ...at, type: 'needless', reason: 'it is for neither a Mac nor Linux' }]
            : linked(machine, repo, mirror, { ...at, when }, options);
        });
      }
    } else if (directive === 'create') {
      for (const [path, given] of entries) {
        const { mode } = optionsOf(field(defaults, directive), given);
        entry(path, (at) => [
          {
            ...at,
            type: 'directory',
            target: targetOf(path),
            mode: 0o755 & (typeof mode === 'number' ? mode : 0o777),
          },
        ]);
      }
    } else if (directive === 'shell') {
      for (const item of items) {
        const command = textField(item, 'command') ?? String(isList(item) ? item[0] : item);
        if (!/^git submodule (update|sync|init)[\w =-]*$/.test(command))
          run('script', command, command);
        else
          entry(command, (at) => [
            { ...at, type: 'needless', reason: 'niwa clones submodules itself' },
          ]);
      }
    } else if (BREWFILE_WORDS.includes(directive) && isList(value)) {
      for (const item of value.map(String))
        run('brewfile', item, `${directive} ${JSON.stringify(item)}`);
    } else if (directive === 'clean')
      dotfiles.push({ ...place, type: 'needless', reason: 'niwa leaves no dead links to clean' });
    else if (
      directive === 'brewfile' &&
      /^(\.\/)?Brewfile$/.test(textField(value, 'file') ?? String(value))
    )
      dotfiles.push({ ...place, type: 'needless', reason: 'all of the Brewfile is read' });
    else if (directive.startsWith('~/'))
      dotfiles.push({
        ...place,
        type: 'left',
        reason: 'it is not indented below its `link`, so dotbot does not link it',
      });
    else
      dotfiles.push({
        ...place,
        type: 'left',
        reason: "it is the directive of a plugin of dotbot's",
      });
  }
  return { dotfiles, findings };
}

/** Without the configs that a person has named, it reads the repository's own. */
export function readDotbot(
  reading: Reading,
  repo: string,
  mirror: Mirror,
  named?: readonly string[],
): Tree {
  const configs = named ?? dotbotConfigs(reading.machine, repo);
  const { others = [], folder = [] } = named ? {} : profiledConfigs(reading.machine, repo);
  const unread = others.filter((path) => !configs.includes(path));
  const read = (path: string): Tree =>
    attemptOr(
      () => readConfig(reading, repo, mirror, path),
      (reason) => ({ dotfiles: [unplaced('left', path, reason)] }),
    );
  const trees = configs.map(read);
  return {
    dotfiles: [
      ...trees.flatMap(({ dotfiles }) => dotfiles),
      ...unread.map((path) =>
        unplaced('left', path, 'not every profile has it; import it by its own name'),
      ),
    ],
    findings: trees.flatMap(({ findings = [] }) => findings),
    // A config that is listed stands for the files that it links.
    read: [
      configs,
      folder,
      unread.flatMap((path) => read(path).dotfiles.map(({ from }) => from)),
    ].flat(),
  };
}
