import fs from 'node:fs';
import { Exit, recall, remember, say } from '../../../../test/stand-ins/state.ts';

/** It knows three scripts by their words, and takes a path from nowhere but the argument. */
function systemEvents(args) {
  const script = args.filter((_, at) => args[at - 1] === '-e').join('\n');
  const given = args.at(-2) === '-e' ? undefined : args.at(-1);
  const { paths = [], denied } = recall('login-items');
  const keep = (kept) => remember('login-items', () => ({ paths: kept }));
  if (denied) {
    throw new Exit(
      1,
      '52:56: execution error: Not authorized to send Apple events to System Events. (-1743)',
    );
  }
  if (script.includes('path of every login item')) {
    const listed = paths.map((path) => (fs.existsSync(path) ? path : 'missing value'));
    say(listed.join(script.includes('delimiters to linefeed') ? '\n' : ', '));
  } else if (script.includes('make login item') && given) {
    keep([...paths, fs.existsSync(given) ? fs.realpathSync(given) : given]);
    say('login item UNKNOWN');
  } else if (script.includes('delete (every login item') && given) {
    keep(paths.filter((path) => path !== given));
  } else throw new Exit(1, '0:1: syntax error: (-2740)');
}

export default { 'osascript -l AppleScript': systemEvents };
