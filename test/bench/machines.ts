import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { callTool } from '../stand-ins/as-function.ts';
import { put } from '../stand-ins/state.ts';
import { PROGRAMS } from '../stand-ins/tools.ts';
import { realProgram, ScratchMachine } from '../support/scratch-machine.ts';

const range = (count) => Array.from({ length: count }, (_, index) => index);
const about2KB = (seed) =>
  range(64)
    .map((line) => `setting_${line} = "value of ${seed}"\n`.padStart(32))
    .join('');

export const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** niwa trusts nothing that it remembers of a file that was written a moment ago. */
export const letSettle = () => spawnSync('sleep', ['3']);

export class Bench extends ScratchMachine {
  repo = `${this.folder}/config/niwa`;
  env = { ...this.env, XDG_CONFIG_HOME: `${this.folder}/config` };

  /** The config is in its usual place, so that a line is as a person types it. */
  argv(...args) {
    return [this.binary, ...args];
  }

  niwa(...args) {
    return { argv: [process.execPath, ...this.argv(...args)] };
  }

  run(...line) {
    const [program, ...args] = this.niwa(...line).argv;
    const options = { env: this.env, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
    const { status, stdout, stderr } = spawnSync(program, args, options);
    if (status !== 0) throw new Error(`${line[0]} failed: ${stdout.slice(-2000)}${stderr}`);
  }

  apply() {
    this.run('apply', '--yes');
  }

  chezmoi(verb) {
    const program = realProgram('chezmoi');
    if (!program) throw new Error('chezmoi is not on PATH; conda-forge and Homebrew both have it');
    const at = (flag, name) => [`--${flag}`, `${this.folder}/chezmoi/${name}`];
    return {
      argv: [
        program,
        verb,
        ...at('source', 'source'),
        ...at('destination', 'home'),
        ...at('persistent-state', 'state/db'),
      ],
    };
  }

  empty(...folders) {
    for (const folder of folders) {
      fs.rmSync(`${this.folder}/${folder}`, { recursive: true, force: true });
      fs.mkdirSync(`${this.folder}/${folder}`, { recursive: true });
    }
    spawnSync('sync');
  }

  /**
   * Puts a shell script in each stand-in's place, which runs `first` and then gives the answer that a plan got.
   * A stand-in is a Node process, and several of those would measure the start of Node and the number of cores.
   */
  withRecordedAnswers(first = '') {
    this.calls();
    this.run('plan');
    const log = this.read(`${this.env.STAND_INS}/calls.jsonl`).trim().split('\n');
    const calls = log.map((line) => JSON.parse(line));
    for (const program of PROGRAMS) {
      const cases = calls.flatMap(([tool, ...args]) => {
        if (tool !== program.split('/').at(-1)) return [];
        const { stdout, stderr, code } = callTool(tool, args, this.env);
        const answer = `printf %s ${quoted(stdout)}; printf %s ${quoted(stderr)} >&2; exit ${code}`;
        return `${quoted(args.join(' '))}) ${answer};;`;
      });
      this.program(program, `${first}\ncase "$*" in\n${cases.join('\n')}\nesac\nexit 1`);
    }
    return this;
  }

  /** 80 formulae, 60 keys in 8 domains and 60 files, all applied. */
  mixed() {
    for (const index of range(80)) {
      const receipt = {
        installed_on_request: true,
        runtime_dependencies: [],
        source: { tap: 'homebrew/core' },
      };
      put(this.brew.at(`Cellar/tool${index}/1.0/INSTALL_RECEIPT.json`), JSON.stringify(receipt));
      this.link(this.brew.at(`opt/tool${index}`), `../Cellar/tool${index}/1.0`);
    }
    const domains = range(8).map((domain) => {
      const keys = range(60).filter((key) => key % 8 === domain);
      const others = range(50).map((key) => [`Unmanaged${key}`, `value ${key}`]);
      this.set(
        `org.example.app${domain}`,
        Object.fromEntries([...others, ...keys.map((key) => [`Key${key}`, key])]),
      );
      return `niwa.defaults("org.example.app${domain}", { ${keys.map((key) => `Key${key} = ${key}`).join(', ')} })`;
    });
    for (const index of range(60)) this.write(`@self/files/rc${index}`, about2KB(index));
    this.module(
      'modules/cli.luau',
      `niwa.brew.formula { ${range(80)
        .map((index) => `"tool${index}"`)
        .join(', ')} }`,
    );
    this.module('modules/desktop.luau', ...domains);
    this.module(
      'modules/dotfiles.luau',
      ...range(60).map(
        (index) => `niwa.file("~/.rc${index}", { source = "@self/files/rc${index}" })`,
      ),
    );
    this.config(
      ...['cli', 'desktop', 'dotfiles'].map((name) => `require("@self/modules/${name}")`),
    );
    this.apply();
    return this;
  }

  /** Adds 500 keys in five files, each of which has as many again that are not declared. */
  withKeys(kinds) {
    const lines = kinds.map((kind, file) => {
      const keys = range(200).map((key) => [`key${key}`, `"value ${key}"`]);
      const written = {
        json: `{\n${keys.map(([name, value]) => `  "${name}": ${value},\n`).join('')}}\n`,
        toml: keys.map(([name, value]) => `${name} = ${value}\n`).join(''),
        yaml: keys.map(([name, value]) => `${name}: ${value}\n`).join(''),
      };
      this.write(`~/.settings${file}`, written[kind]);
      const declared = keys.slice(0, 100).map((pair) => pair.join(' = '));
      return `niwa.${kind}("~/.settings${file}", { ${declared.join(', ')} })`;
    });
    this.module('modules/keys.luau', ...lines);
    fs.appendFileSync(this.path('@self/init.luau'), 'require("@self/modules/keys")\n');
    this.apply();
    return this;
  }

  /** Keys in JSON files, a hundred to a file. Nothing is applied. */
  keys(count) {
    const keys = range(100).map((key) => `key${key} = ${key}`);
    this.config(...range(count / 100).map((file) => `niwa.json("~/.${file}.json", { ${keys} })`));
    return this;
  }

  /** Adds a line to each of `count` files, spread over the tree in this home folder. */
  editTree(home, total, count) {
    for (const index of range(count).map((each) => (each * total) / count)) {
      const file = `${this.folder}/${home}/.tree/folder${Math.floor(index / 100)}/file${index}`;
      fs.appendFileSync(file, 'edited = true\n');
    }
  }

  /** Makes one small apply, and then repeats its entry in the journal. */
  withHistory(count) {
    this.write('@self/files/rc0', about2KB('another'));
    this.apply();
    const journal = this.journal();
    const entry = journal.applies.pop();
    journal.applies.push(...range(count).map((index) => ({ ...entry, id: entry.id + index })));
    this.write(`${this.state}/journal.json`, JSON.stringify(journal, null, 2));
    return this;
  }

  /** The same files of about 2 KB, a hundred to a folder, as niwa's source and as chezmoi's. */
  tree(count) {
    for (const index of range(count)) {
      const name = `folder${Math.floor(index / 100)}/file${index}`;
      this.write(`@self/tree/${name}`, about2KB(index));
      this.write(`${this.folder}/chezmoi/source/dot_tree/${name}`, about2KB(index));
    }
    this.config('niwa.file("~/.tree", { source = "@self/tree" })');
    return this;
  }
}
