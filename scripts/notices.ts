// The licences of everything that a bundle holds.
import fs from 'node:fs';
import path from 'node:path';

/** What a package's own files leave unsaid. */
const REMARKS: Readonly<Record<string, string>> = {
  'luau-web':
    'luau.wasm is its build of Luau (https://luau.org), which is under the same licence:\n' +
    'copyright Roblox Corporation, and copyright Lua.org, PUC-Rio.',
  '@johnnymorganz/stylua':
    'stylua_lib_bg.wasm is unchanged. Its source, which names the Rust crates that are\n' +
    'compiled into it, is at https://github.com/JohnnyMorganz/StyLua.',
};

const MIT_TERMS = fs
  .readFileSync(new URL('../LICENSE', import.meta.url), 'utf8')
  .replace(/^.*?(?=Permission)/s, '');

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(
    fs.readFileSync(`${folder}/package.json`, 'utf8'),
  );
  const texts = fs
    .readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => fs.readFileSync(`${folder}/${file}`, 'utf8').trim());
  if (texts.length === 0) {
    if (license !== 'MIT') throw new Error(`${name} has no licence file, and says "${license}"`);
    texts.push(`Copyright ${author?.name ?? author ?? `the authors of ${name}`}`, MIT_TERMS.trim());
  }
  return [`${name} ${version} (${license})`, REMARKS[name] ?? [], ...texts].flat().join('\n\n');
}

const FILE = 'dist/THIRD-PARTY-NOTICES.txt';

/** Adds the packages that these files belong to. */
export function addNotices(inputs: readonly string[]): void {
  const packages = inputs.flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  const folders = new Set(packages.map((folder) => path.resolve(folder)));
  const notices = Array.from(folders, noticeOf).sort();
  fs.appendFileSync(FILE, notices.map((notice) => `\n${'-'.repeat(80)}\n\n${notice}\n`).join(''));
}

/** `inputs` are the files that went into the bundle in `dist`. */
export function writeNotices(inputs: readonly string[]): void {
  fs.writeFileSync(
    FILE,
    'This package is bundled with the software below, each under its own licence.\n',
  );
  addNotices(inputs);
}
