import { USUAL_NAME } from '../../packages/probes-system/src/hostname/stand-in.ts';
import { IOREG_ARGS, registryOf } from './small-tools.ts';

/**
 * Every apply asks for the machine's name and id. While no test has changed them, the shell answers,
 * as starting Node for it would add a minute to the suite.
 */
export function shortcutsFor(env) {
  const answer = (tool, args, text) => `
if [ "$*" = '${args}' ] && ! [ -e "$STAND_INS/faults.json" ] && ! [ -e "$STAND_INS/names" ]; then
  echo '${JSON.stringify([tool, ...args.split(' ')])}' >> "$STAND_INS/calls.jsonl"
  echo '${text}'
  exit
fi
`;
  return {
    ioreg: answer('ioreg', IOREG_ARGS, registryOf(env)),
    scutil: answer('scutil', '--get LocalHostName', USUAL_NAME),
  };
}
