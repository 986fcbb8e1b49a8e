import { USUAL_NAME } from '../../packages/probes-system/src/hostname/stand-in.ts';
import { IOREG_ARGS, registryOf } from './small-tools.ts';

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Every apply asks for the machine's name and id, and each step of root's for the rights. While no test has changed them, the shell answers. */
const SHORTCUTS = {
  ioreg: (env) => answer('ioreg', IOREG_ARGS, registryOf(env)),
  sudo: () => `
if [ "$*" = '-n -v' ] && ! [ -e "$STAND_INS/faults.json" ] && ! [ -e "$STAND_INS/sudo" ]; then
  echo '["sudo","-n","-v"]' >> "$STAND_INS/calls.jsonl"
  exit
fi
`,
  scutil: () => answer('scutil', '--get LocalHostName', USUAL_NAME),
};

const answer = (tool, args, text) => `
if [ "$*" = '${args}' ] && ! [ -e "$STAND_INS/faults.json" ] && ! [ -e "$STAND_INS/names" ]; then
  echo '${JSON.stringify([tool, ...args.split(' ')])}' >> "$STAND_INS/calls.jsonl"
  echo '${text}'
  exit
fi
`;

/** The shell script that is a stand-in on a machine's PATH. */
export function scriptFor(tool, bundle, env) {
  return `${SHORTCUTS[tool]?.(env) ?? ''}exec ${quoted(process.execPath)} ${quoted(bundle)} ${tool} "$@"`;
}
