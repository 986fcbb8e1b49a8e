import { USUAL_NAME } from '../../packages/probes-system/src/hostname/stand-in.ts';
import { IOREG_ARGS, registryOf, USUAL_OS } from './small-tools.ts';
import { PERSONS_BIN } from './sudo.ts';

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

const LOG = '>> "$STAND_INS/calls.jsonl"';

const answer = (tool, args, text) => `
  '${args}')
    echo '${JSON.stringify([tool, ...args.split(' ')])}' ${LOG}
    echo '${text}'
    exit ;;`;

/** What `sudo.ts` does when it wants no password. Only Node can log a line with a control character. */
const SUDO = String.raw`
  '-n -v')
    echo '["sudo","-n","-v"]' ${LOG}
    exit ;;
  *[[:cntrl:]]*) ;;
  '-n /'*)
    printf '["sudo","%s"]\n' "$(printf '%s\n' "$*" | LC_ALL=C command -p sed 's/[\\"]/\\&/g')" ${LOG}
    shift
    export SUDO_USER=me PATH="$STAND_INS/${PERSONS_BIN}:$PATH"
    [ -w "$NIWA_ROOT/etc" ] && exec "$@"
    command -p chmod u+w "$NIWA_ROOT/etc"
    "$@"
    status=$?
    command -p chmod u-w "$NIWA_ROOT/etc"
    exit $status ;;`;

/**
 * Every apply asks who the machine is, and each step of root's goes through sudo twice. The shell takes
 * these `cases` without starting Node, until a test sets one of the `faults` or the tool has its `memory`.
 */
const SHORTCUTS = {
  ioreg: (env) => ({ cases: answer('ioreg', IOREG_ARGS, registryOf(env)) }),
  scutil: () => ({
    cases: answer('scutil', '--get LocalHostName', USUAL_NAME),
    faults: ['name'],
    memory: 'names',
  }),
  sudo: () => ({ cases: SUDO, faults: ['sudoAsks'], memory: 'sudo' }),
  sw_vers: () => ({ cases: answer('sw_vers', '-productVersion', USUAL_OS), faults: ['os'] }),
};

const shortcut = ({ cases, faults = [], memory }) => `
usual=yes faults=
[ -e "$STAND_INS/faults.json" ] && read -r faults < "$STAND_INS/faults.json"
case $faults in ${['lies', ...faults].map((name) => `*'"${name}"'*`).join('|')}) usual= ;; esac
${memory ? `[ -e "$STAND_INS/${memory}" ] && usual=` : ''}
[ "$usual" ] && case "$*" in${cases}
esac
`;

/** The shell script that is a stand-in on a machine's PATH. */
export function scriptFor(tool, bundle, env) {
  const first = SHORTCUTS[tool] ? shortcut(SHORTCUTS[tool](env)) : '';
  return `${first}exec ${quoted(process.execPath)} ${quoted(bundle)} ${tool} "$@"`;
}
