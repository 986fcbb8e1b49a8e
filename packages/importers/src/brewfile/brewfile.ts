import { LIMITS } from '@niwa/model';
import {
  type Finding,
  nestsTooDeeply,
  notCarried,
  nth,
  type Origin,
  reasonOf,
} from '../finding.ts';
import { cask, formula, type Line, npmPackage, service, storeApp, tap } from '../packages.ts';
import { type Call, IS_CODE, readCall, statementsOf } from './ruby.ts';

const OPENS_BLOCK =
  /^(if|unless|case|while|until|for|def|begin)\b|= (if|unless|case|begin)\b|\bdo( \|.*\|)?$/s;
const ON_A_MAC = /^(if OS\.mac\?|unless OS\.linux\?)$/;
/** niwa skips these off a Mac by itself, so a test for one adds nothing. */
const MAC_ONLY = ['cask', 'mas'];

/** What an entry comes to, and the options that this accounts for. */
function linesOf({ name: type, args: [name, url], options }: Call): [Line[], string[]] {
  if (type === 'cask_args') notCarried("niwa installs casks with Homebrew's own defaults");
  if (typeof name !== 'string') notCarried(IS_CODE);
  switch (type) {
    case 'tap': {
      const trusted = options.trusted === true;
      const fields = { ...(url !== undefined && { url }), ...(trusted && { trusted }) };
      return [[tap(name, fields)], trusted ? ['trusted'] : []];
    }
    case 'brew': {
      const starts = options.start_service || options.restart_service;
      return [
        [formula(name), ...(starts ? [service(name)] : [])],
        ['start_service', ...trust(name)],
      ];
    }
    case 'cask':
      return [[cask(name)], trust(name)];
    case 'mas':
      return [[storeApp(name, Number(options.id) || notCarried('it gives no id'))], ['id']];
    case 'npm':
      return [[npmPackage(name)], []];
    default:
      return notCarried(`niwa has no kind for "${type}" entries; niwa.resource can define one`);
  }
}

/** Homebrew trusts a package that is installed by its full name. */
function trust(name: string): string[] {
  return name.includes('/') ? ['trusted'] : [];
}

function entry(
  origin: Origin,
  tokens: readonly string[],
  conditions: readonly string[],
): Finding[] {
  const findings: Finding[] = [];
  const topic = MAC_ONLY.includes(tokens[0] ?? '') ? 'apps' : 'cli';
  const reason = reasonOf(() => {
    const call = readCall(tokens);
    const needless = (condition: string): boolean => topic === 'apps' && ON_A_MAC.test(condition);
    if (!conditions.every(needless)) notCarried('it depends on a condition');
    const [lines, known] = linesOf(call);
    findings.push(...lines.map((line, index) => ({ ...nth(origin, index), ...line })));
    const left = Object.keys(call.options).filter((option) => !known.includes(option));
    if (left.length > 0) {
      const reason = `it is carried, but not its ${left.length > 1 ? 'options' : 'option'} ${left.join(', ')}`;
      findings.push({ ...nth(origin, lines.length), topic, reason });
    }
  });
  return reason ? [{ ...origin, topic, reason }] : findings;
}

export function readBrewfile(file: string, text: string): Finding[] {
  const blocks: string[] = [];
  /** The conditions under which the file has not ended by now. */
  const guards: string[] = [];
  const findings = statementsOf(text).flatMap(({ tokens, ...place }): Finding | Finding[] => {
    const origin = { file, ...place };
    const bare = tokens.filter((token) => !/^["']/.test(token)).join(' ');
    const comments: Finding = { ...origin, topic: 'cli' };
    if (/^(else|elsif|when|end)\b/.test(bare) && blocks.pop() !== undefined) {
      if (tokens[0] !== 'end') blocks.push(bare);
      return comments;
    }
    if (OPENS_BLOCK.test(bare) && tokens.at(-1) !== 'end') {
      if (blocks.push(bare) > LIMITS.nesting) throw nestsTooDeeply(origin);
      return ON_A_MAC.test(bare) ? comments : { ...comments, reason: IS_CODE };
    }
    if (tokens.length === 0) return comments;
    const split = tokens.findIndex((token) => token === 'if' || token === 'unless');
    if (
      guards.length === 0 &&
      /^(return|exit|abort|raise)\b/.test(bare) &&
      !/ unless OS\.mac\?$/.test(bare)
    ) {
      guards.push(bare);
      return { ...comments, reason: IS_CODE };
    }
    return split <= 0
      ? entry(origin, tokens, [...guards, ...blocks])
      : entry(origin, tokens.slice(0, split), [
          ...guards,
          ...blocks,
          tokens.slice(split).join(' '),
        ]);
  });
  return withDistinctNames(findings);
}

/** App Store apps share one table, in which two of one name would be one. */
function withDistinctNames(findings: readonly Finding[]): Finding[] {
  const ids = new Map<string, unknown>();
  return findings.map((finding) => {
    const [[name, id] = []] = finding.form?.shared ? Object.entries(finding.form.fields ?? {}) : [];
    if (name === undefined) return finding;
    if (!ids.has(name)) ids.set(name, id);
    return ids.get(name) === id
      ? finding
      : { ...finding, ...storeApp(`${name} ${id}`, Number(id)) };
  });
}
