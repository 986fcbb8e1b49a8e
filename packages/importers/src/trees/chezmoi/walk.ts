import type { Dotfile, Placed } from '@niwa/kind/importing';
import { allOf, type Condition } from '@niwa/model';
import {
  attempt,
  attemptOr,
  leadsUp,
  type Part,
  type Reading,
  textAt,
  typeAt,
} from '../../reading.ts';
import { orListed } from '../../single-files.ts';
import type { Environment } from '../go-template/evaluate.ts';
import {
  acrossMachines,
  isPrinted,
  plainRows,
  type Row,
  unprinted,
  type Variants,
  written,
} from '../go-template/variants.ts';
import { limiter } from '../limiter.ts';
import type { Mirror } from '../mirror.ts';
import { cloned, type Submodules } from '../submodules.ts';
import { unplaced } from '../tree.ts';
import { filesNamed } from './data.ts';
import type { Environments } from './environment.ts';
import { EXTERNAL_FUNCTIONS, externalsIn } from './externals.ts';
import { isOnlyGap, judged, patternsIn, type Rule, ruleOf } from './ignore.ts';
import { attributesOf, modeOf, type Named } from './names.ts';
import { removalsIn } from './removals.ts';
import { onceEach, readRows, unlessSelfDefeating } from './scripts.ts';
import { fromTemplate } from './templates.ts';

const SCRIPTS = '.chezmoiscripts';
const NOT_CARRIED: Readonly<Record<string, string>> = {
  modify: 'it is a script that edits a file; niwa.json, niwa.block or their like may stand in',
  encrypted: 'it is encrypted; `niwa add secret` can hold its secrets',
  create: 'niwa keeps a file as declared, and cannot only create it',
};
const CAVEATS: Readonly<Record<string, string>> = {
  exact: 'it is carried, but niwa leaves other files in it alone',
  readonly: 'it is carried, but stays writable, so that niwa can fill it',
};

const firstOf = (reasons: Readonly<Record<string, string>>, { has }: Named): string | undefined =>
  Object.entries(reasons).find(([attribute]) => has.has(attribute))?.[1];

interface Across extends Pick<Variants, 'isList'> {
  /** Functions that only this sort of file may call. */
  readonly more?: Environment['functions'];
}

/** Walks a source tree as chezmoi would, for every machine at once. */
export class Walk {
  readonly dotfiles: Dotfile[] = [];
  readonly parts: Part[] = [];
  readonly read: string[] = [];
  readonly #reading: Reading;
  readonly #environments: Environments;
  readonly #submodules: Submodules;
  readonly #mirror: Mirror;
  readonly #count: (depth: number) => void;

  constructor(
    reading: Reading,
    tree: string,
    environments: Environments,
    submodules: Submodules,
    mirror: Mirror,
  ) {
    this.#reading = reading;
    this.#environments = environments;
    this.#submodules = submodules;
    this.#mirror = mirror;
    this.#count = limiter(tree);
  }

  folder(folder: Placed, inherited: readonly Rule[], depth: number): void {
    const { machine } = this.#reading;
    const listed = attempt(() => machine.files.list(folder.from));
    if (listed.reason !== undefined) {
      this.dotfiles.push({ ...folder, type: 'left', reason: listed.reason });
      return;
    }
    const rules = [...inherited, ...this.#rules(folder)];
    const judge = (place: Placed): Placed | Dotfile => {
      const used = judged(machine, rules, {
        ...place,
        when: allOf(folder.when ?? true, place.when ?? true),
      });
      return { ...used, caveat: place.caveat ?? (folder.caveat ? undefined : used.caveat) };
    };
    for (const each of [...this.#externals(folder), ...this.#removals(folder)])
      this.dotfiles.push(each.type === 'left' ? each : { ...each, ...judge(each) });

    for (const { name: source } of listed.value) {
      this.#count(depth);
      const from = `${folder.from}/${source}`;
      if (source.startsWith('.chezmoi')) this.read.push(from);
      if (source.startsWith('.') && source !== SCRIPTS) continue;
      const type = typeAt(machine, from);
      const named = attributesOf(source, type === 'directory');
      const place = judge({ from, target: `${folder.target}/${named.name}` });
      if ('type' in place) this.dotfiles.push(place);
      else if (type === 'file') this.#try(place, () => this.#file(place, named));
      else if (type !== 'directory' || leadsUp(machine, from))
        this.dotfiles.push({
          ...place,
          type: 'left',
          reason: 'it is neither a file nor a folder of its own',
        });
      else if (this.#isEntered(place, named))
        this.folder({ ...place, caveat: place.caveat ?? folder.caveat }, rules, depth + 1);
    }
  }

  /** Says what a folder comes to, and whether what it holds is for chezmoi to read. */
  #isEntered(place: Placed, named: Named): boolean {
    const { from, target, when } = place;
    const submodule = this.#submodules.get(from);
    if (named.has.has('remove')) this.dotfiles.push({ ...place, type: 'removed' });
    else if (named.has.has('external'))
      this.dotfiles.push(...this.#mirror(from, target).map((each) => ({ ...each, when })));
    else if (submodule) this.dotfiles.push(cloned(place, submodule));
    else {
      const caveat = place.caveat ?? firstOf(CAVEATS, named);
      if (!target.includes(`/${SCRIPTS}`))
        this.dotfiles.push({ ...place, type: 'directory', mode: modeOf(named, true), caveat });
      return true;
    }
    return false;
  }

  #file(place: Placed, named: Named): Dotfile[] {
    const { machine } = this.#reading;
    const { has, name } = named;
    const obstacle = firstOf(NOT_CARRIED, named);
    if (obstacle) return [{ ...place, type: 'left', reason: obstacle }];
    if (has.has('remove')) return [{ ...place, type: 'removed' }];
    if (has.has('symlink')) return this.#links(place, has.has('template'));
    if (has.has('run') && /\.(ps1|bat|cmd)$/i.test(name))
      return [{ ...place, type: 'needless', reason: 'it is a script for Windows' }];
    if (has.has('run') || /^\.?Brewfile$/.test(name))
      this.#part(place, has.has('run') ? 'script' : 'brewfile', has.has('template'));
    if (has.has('run')) return [];
    if (has.has('template')) return [fromTemplate(machine, this.#environments, place, named)];

    const isSmall = (machine.files.follow(place.from)?.size ?? 0) < 4096;
    const isBlank = isSmall && /^\s*$/.test(Buffer.from(machine.files.read(place.from)).toString());
    return isBlank && !has.has('empty')
      ? [{ ...place, type: 'needless', reason: 'it is blank, so chezmoi makes nothing of it' }]
      : [{ ...place, type: 'file', mode: modeOf(named, false) }];
  }

  #links(place: Placed, isTemplate: boolean): Dotfile[] {
    const links = this.#across(place, isTemplate, (rows): Dotfile[] => {
      const [odd] = unprinted(rows.filter(({ data }) => data !== 'off'));
      const printed = rows.filter(isPrinted);
      const reason = odd?.reason ?? printed.find(({ gap }) => gap)?.gap?.reason;
      const to = printed
        .map(({ text }) => text)
        .join('\n')
        .trim();
      if (reason) return [{ ...place, type: 'left', reason }];
      return to ? [{ ...place, type: 'link', to }] : [];
    });
    return links.length > 0
      ? links
      : [{ ...place, type: 'needless', reason: 'it comes to no link here' }];
  }

  #part(place: Placed, type: 'script' | 'brewfile', isTemplate: boolean): void {
    const findings = orListed(this.#reading, place.from, () =>
      this.#across(place, isTemplate, (rows) => readRows(this.#reading, type, place.from, rows)),
    );
    this.parts.push({
      path: place.from,
      type,
      findings: isTemplate ? onceEach(findings.map(unlessSelfDefeating)) : findings,
    });
  }

  #rules({ from: folder, target }: Placed): Rule[] {
    const rules: Rule[] = [];
    for (const from of filesNamed(this.#reading.machine, folder, '.chezmoiignore')) {
      this.#try({ from, target }, () => {
        const patterns = this.#across({ from, target }, true, patternsIn, { isList: true });
        rules.push(...patterns.flatMap((pattern) => ruleOf(pattern, target)));
        return patterns.filter(isOnlyGap).map((row) => ({
          ...unplaced('left', from, `${row.gap?.reason}, so whatever it ignores is carried`),
          line: row.line,
          text: written(row),
        }));
      });
    }
    return rules;
  }

  #externals(folder: Placed): Dotfile[] {
    return this.#lists(
      folder,
      '.chezmoiexternal',
      (from, rows) => externalsIn(from, folder.target, rows),
      { more: EXTERNAL_FUNCTIONS },
    );
  }

  #removals(folder: Placed): Dotfile[] {
    return this.#lists(
      folder,
      '.chezmoiremove',
      (from, rows) => removalsIn(from, folder.target, rows),
      { isList: true },
    );
  }

  #lists(
    folder: Placed,
    stem: string,
    read: (from: string, rows: readonly Row[]) => Dotfile[],
    options: Across,
  ): Dotfile[] {
    return filesNamed(this.#reading.machine, folder.from, stem, `${stem}s`).flatMap((from) =>
      attemptOr(
        () => this.#across({ ...folder, from }, true, (rows) => read(from, rows), options),
        (reason) => [unplaced('left', from, reason)],
      ),
    );
  }

  #across<T extends { readonly when?: Condition }>(
    { from, when = true }: Placed,
    isTemplate: boolean,
    read: (rows: readonly Row[]) => T[],
    { more, isList }: Across = {},
  ): T[] {
    const { settled } = this.#environments;
    const environment = (known: Condition): Environment => {
      const own = settled.environment(known);
      return { ...own, functions: { ...own.functions, ...more } };
    };
    const text = textAt(this.#reading.machine, from);
    const found = isTemplate
      ? acrossMachines(text, { ...settled, environment, isList }, read)
      : read(plainRows(text));
    return found
      .map((each) => ({ ...each, when: allOf(when, each.when ?? true) }))
      .filter((each) => each.when !== false);
  }

  #try(place: Placed, read: () => Dotfile[]): void {
    this.dotfiles.push(
      ...attemptOr(read, (reason): Dotfile[] => [{ ...place, type: 'left', reason }]),
    );
  }
}
