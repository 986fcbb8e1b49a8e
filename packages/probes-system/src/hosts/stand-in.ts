import { Exit } from '../../../../test/stand-ins/state.ts';

function dscacheutil(args) {
  if (args.join(' ') !== '-flushcache') throw new Exit(64, 'Usage: dscacheutil');
}

export default { dscacheutil };
