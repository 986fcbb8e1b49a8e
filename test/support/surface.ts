const flagsIn = (help) => [...help.matchAll(/^ +(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => flag);

/** Every verb with its own flags and its help, as the binary gives them. */
export function commandLine(world) {
  const { stdout } = world.ok('--help');
  const globalFlags = flagsIn(stdout);
  const verbs = [...stdout.split('Options:')[0].matchAll(/^ {2}niwa ([a-z][\w-]*)/gm)].map(
    ([, name]) => {
      const help = world.ok(name, '--help').stdout;
      return { name, help, flags: flagsIn(help).filter((flag) => !globalFlags.includes(flag)) };
    },
  );
  return { help: stdout, globalFlags, verbs };
}

/** The types that `niwa init` writes. */
export function luauTypes(world) {
  world.config();
  world.ok('init');
  return world.read('~/.local/share/niwa/types/init.luau');
}

/** Each member of the `Niwa` type by its dotted name, with the text of its type. */
export function membersOf(types) {
  const body = types.slice(types.indexOf('export type Niwa'));
  let prefix = '';
  return [
    ...body.matchAll(
      /^ {2}(\w+): \{$|^ {2}\},$|^ +--- .+\n +(\w+): ([\s\S]*?),$(?=\n +(?:---|\w+: \{$|\},$)|\n\})/gm,
    ),
  ].flatMap(([, table, name, type]) => {
    if (name) return [[prefix + name, type]];
    prefix = table ? `${table}.` : '';
    return [];
  });
}
