/** The help of one verb, or of niwa itself, with no line wrapped. */
export type Help = (verb: string | undefined) => Promise<string>;

/**
 * The flags of a verb, or else its fixed choices; with no verb, the verbs. They are read from the
 * help, as yargs' own completion prints its answer, and runs a `--help` that it finds on the line.
 */
export async function grammar(
  help: Help,
  verb: string | undefined,
  typed: string,
): Promise<string[]> {
  const [usage = '', options = ''] = (await help(verb)).split(/^(?:Options|Examples):$/m);
  if (typed.startsWith('-')) return options.match(/--[\w-]+/g) ?? [];
  if (verb === undefined) return usage.match(/(?<=^ {2}niwa )[a-z][\w-]*/gm) ?? [];
  return /\[choices: (.*?)\]/.exec(usage)?.[1]?.match(/[\w-]+/g) ?? [];
}
