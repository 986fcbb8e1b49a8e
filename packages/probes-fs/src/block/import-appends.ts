import { BREW_PREFIX, HOME, type Importer, needless } from '@niwa/kind/importing';

const CAVEAT = 'it is carried as a block; where the script has added it already, delete that copy';
const MOST_WORDS = 5;

/** Whether a command looks in the file for a part of the text, or in its input for all of it. */
function looksFor(command: string, file: string, text: string): boolean {
  const [, pattern = ''] = /^[ef]?grep (?:-\S* )*(.*)$/s.exec(command) ?? [];
  const sought = pattern.slice(0, -file.length - 1).replace(/^\^|\$$/g, '');
  const spelt = text.replaceAll(HOME, '~').replaceAll(BREW_PREFIX, '$(brew --prefix)');
  return pattern.endsWith(` ${file}`) ? sought !== '' && spelt.includes(sought) : pattern === spelt;
}

/** What one script adds to files. Each text is a block, named by its first words. */
export function appends(): NonNullable<Importer['appended']> {
  const texts = new Map<string, string[]>();
  return (file, given) => {
    const content = given.replace(/^\s*\n/, '').trimEnd();
    if (content === '') return needless('it adds only an empty line');
    const stem = (content.match(/\w+/g) ?? ['lines']).slice(0, MOST_WORDS).join(' ');
    const alike = [...new Set([...(texts.get(`${file} ${stem}`) ?? []), content])];
    texts.set(`${file} ${stem}`, alike);
    const count = alike.indexOf(content) + 1;
    const fields = { name: count > 1 ? `${stem} ${count}` : stem, content: `${content}\n` };
    return [
      {
        topic: 'dotfiles',
        edits: file,
        checks: { test: (command) => looksFor(command, file, content) },
        caveat: CAVEAT,
        form: { call: 'block', args: [file], fields },
      },
    ];
  };
}
