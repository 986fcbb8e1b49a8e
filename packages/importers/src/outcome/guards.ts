import { answered, below, type Condition, given, type Question, questionsOf } from '@niwa/model';
import type { Entry } from './outcome.ts';

// A script asks whether something is missing before it makes it. In a config that test would be
// false as soon as the line had done its work, and the resource would then be an orphan.

/** A script that asks for one of these is choosing between systems. */
const PACKAGE_MANAGERS = /^(brew|apt|apt-get|dnf|yum|pacman|zypper|apk|port|nix)$/;

const keyOf = (question: Question): string => JSON.stringify(question);

/** `/Applications/Google Chrome.app` and `user/tap/google-chrome@2` are both `google-chrome`. */
function shortName(name: string): string {
  return name
    .replace(/^.*\/|\.app$|(?<=.)@[^/]*$/gs, '')
    .toLowerCase()
    .replaceAll(' ', '-');
}

function packageOf({ form }: Entry): string | undefined {
  const name = form?.item ?? form?.fields?.name;
  return typeof name === 'string' ? name : undefined;
}

function namesOf(entry: Entry): string[] {
  const [first] = entry.form?.args ?? [];
  const others = entry.form?.shared ? Object.values(entry.form.fields ?? {}).map(String) : [];
  return [
    packageOf(entry) ?? [],
    typeof first === 'string' ? first : [],
    others,
    entry.brings ?? [],
  ].flat();
}

/** Whether a question asks for the very thing that a line brings. */
function asksFor(question: Question, entry: Entry): boolean {
  const [names, target] = [namesOf(entry), entry.fills];
  if ('unknown' in question) {
    const words = question.unknown.toLowerCase().split(/[\s"'^$]+/);
    const isNamed = names.some(
      (name) => words.includes(name.toLowerCase()) || words.includes(shortName(name)),
    );
    const isItsOwn = target !== undefined || words.includes(entry.program ?? '');
    return (isNamed && isItsOwn) || entry.checks?.test(question.unknown) === true;
  }
  const asked =
    'exists' in question ? question.exists : 'command' in question ? question.command : undefined;
  if (asked === undefined) return false;
  if (target && asked.includes('/'))
    return (below(target, asked) ?? below(asked, target)) !== undefined;
  return names.some((name) => name === asked || shortName(name) === shortName(asked));
}

/** Entries without the tests for what the script itself brings. */
export function unguarded(entries: readonly Entry[]): Entry[] {
  const guards = new Set<string>();
  for (const entry of entries.filter(({ form }) => form)) {
    for (const [question, negated] of questionsOf(entry.when ?? true)) {
      if (negated && asksFor(question, entry)) guards.add(keyOf(question));
    }
  }
  const bare = entries.map((entry) => ({
    ...entry,
    when: answered(entry.when ?? true, (question, negated) =>
      negated && guards.has(keyOf(question)) ? false : undefined,
    ),
  }));

  const brought = new Map<string | undefined, Condition>();
  for (const entry of bare.filter(({ form }) => form).reverse()) {
    for (const name of [entry.fills, packageOf(entry), ...(entry.brings ?? [])])
      brought.set(name, entry.when);
  }
  return bare.map((entry) => ({
    ...entry,
    when: answered(entry.when, (question, negated) => {
      const name =
        'exists' in question ? question.exists : 'command' in question && question.command;
      const where = name && !negated && brought.get(name);
      const others = answered(entry.when, (each) => (each === question ? true : undefined));
      return where && given(others, where) === true ? true : undefined;
    }),
  }));
}

/** The test that a package's own coming may turn false, although its name does not show it. */
export function likelyGuard(entry: Entry): string | undefined {
  if (packageOf(entry) === undefined) return undefined;
  const names = questionsOf(entry.when ?? true).flatMap(([question, negated]) => {
    if (!negated) return [];
    if ('exists' in question) return question.exists.startsWith('/etc/') ? [] : question.exists;
    return 'command' in question && !PACKAGE_MANAGERS.test(question.command)
      ? question.command
      : [];
  });
  return names[0];
}
