import fs from 'node:fs';
import {
  complain,
  Exit,
  faults,
  put,
  requireRoot,
  say,
  statePath,
} from '../../../../test/stand-ins/state.ts';

const inRoot = (path) => process.env.NIWA_ROOT + path;
const FOLDER = '/Library/Developer/CommandLineTools';
const LABELS = [
  'for Xcode-9.4',
  'for Xcode 27.2-27.2',
  'beta 3 for Xcode-28.0',
  'for Xcode-16.4',
].map((name) => `Command Line Tools ${name}`);

export default {
  /** A machine has Xcode, unless it is `bare`. */
  'xcode-select'([verb, folder]) {
    if (verb === '--switch') {
      requireRoot('xcode-select');
      if (!fs.existsSync(inRoot(folder)))
        throw new Exit(1, 'xcode-select: error: invalid directory');
    } else if (verb !== '-p') {
      throw new Exit(1, `xcode-select: error: invalid argument '${verb}'`);
    } else if (faults().bare) {
      throw new Exit(2, 'xcode-select: error: Unable to get active developer directory.');
    } else {
      put(statePath('Xcode/usr/bin/git'), '');
      say(statePath('Xcode'));
    }
  },

  softwareupdate([verb, word]) {
    const isAsked =
      !faults().offline &&
      fs.existsSync(inRoot('/tmp/.com.apple.dt.CommandLineTools.installondemand.in-progress'));
    if (verb === '-l') {
      if (!isAsked) return complain('No new software available.');
      for (const label of LABELS)
        say(`* Label: ${label}\n\tTitle: Command Line Tools, Recommended: YES,`);
    } else if (verb === '-i') {
      requireRoot('softwareupdate');
      // It exits 0 for a label that it does not have.
      if (isAsked && LABELS.includes(word)) put(inRoot(`${FOLDER}/usr/bin/git`), word);
      else complain(`${word}: No such update`);
    } else if (verb === '--install-rosetta' && word === '--agree-to-license') {
      put(inRoot('/Library/Apple/usr/libexec/oah/libRosettaRuntime'), '');
    } else {
      throw new Exit(64, 'usage: softwareupdate <cmd> [<args> ...]');
    }
  },
};
