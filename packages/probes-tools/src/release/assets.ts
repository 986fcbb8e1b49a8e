export const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64'] as const;

const word = (alternatives: string): RegExp =>
  new RegExp(`(?<![a-z0-9])(${alternatives})(?![a-z0-9])`, 'i');

const SYSTEMS: Readonly<Record<string, RegExp>> = {
  darwin: word('darwin|macos|osx|mac|apple'),
  linux: word('linux'),
};
const PROCESSORS: Readonly<Record<string, RegExp>> = {
  arm64: word('arm64|aarch64'),
  x64: word('x86[_-]64|amd64|x64|intel'),
};
const OTHER_PROCESSORS = word(
  'arm.*|aarch64|x86.*|amd64|x64|intel|i?[36]86|32-bit|mips.*|ppc.*|powerpc.*|riscv.*|s390x|loong.*',
);
const ARCHIVE = /\.(tar\.gz|tgz|tar\.xz|txz|zip)$/i;
/** A bzip2 tar, or one compressed program. These are taken only when nothing else fits. */
const LAST_RESORT = /(\.tar\.bz2|\.tbz2?|(?<!\.tar)\.(gz|xz|bz2))$/i;
/** Any other ending is an installer, a checksum or a signature. A version's last number is no ending. */
const ENDING = /\.[a-z][a-z0-9]*$|\.7z$/i;

const PLATFORM_ENDING = /\.(arm64|aarch64|amd64|x64|darwin|macos|osx|linux|universal)$/i;

function isUsable(name: string): boolean {
  const plain = name.replace(LAST_RESORT, '');
  return ARCHIVE.test(name) || !ENDING.test(plain) || PLATFORM_ENDING.test(plain);
}

/** The lower, the better, and the first difference decides. */
function rank(name: string, processor: RegExp | undefined): number[] {
  return [
    LAST_RESORT.test(name) ? 1 : 0,
    processor?.test(name) ? 0 : 1,
    // A musl build is static, and so runs on any Linux.
    word('musl').test(name) ? 0 : 1,
    ARCHIVE.test(name) ? 1 + Number(/\.zip$/i.test(name)) : 0,
    word('osx').test(name) ? 1 : 0,
    // Of one program that is compressed in several ways, any system opens the .gz.
    /(?<!\.tar)\.(xz|bz2)$/i.test(name) ? 1 + Number(/2$/.test(name)) : 0,
  ];
}

function globToPattern(glob: string): RegExp {
  const source = glob
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return new RegExp(`^${source}$`, 'i');
}

/** The assets that fit a platform best: one, or none, or several that only `glob` can tell apart. */
export function pickAssets(names: readonly string[], platform: string, glob?: string): string[] {
  // A pattern that names Intel asks for Rosetta.
  const rosetta = platform === 'darwin-arm64' && glob && PROCESSORS.x64?.test(glob);
  const [system = '', arch = ''] = rosetta ? ['darwin', 'x64'] : platform.split('-');
  const wanted =
    glob === undefined
      ? names.filter(isUsable)
      : names.filter((name) => globToPattern(glob).test(name) && (name === glob || isUsable(name)));
  const processor = PROCESSORS[arch];
  const fitting = wanted.filter((name) => {
    const namesNoSystem =
      !word('windows|win(32|64)?|freebsd').test(name) &&
      !Object.values(SYSTEMS).some((each) => each.test(name));
    const rightSystem =
      (SYSTEMS[system]?.test(name) && !word('android\\w*|ios').test(name)) ||
      (glob !== undefined && namesNoSystem);
    // A Mac's build that names no processor is universal.
    const universal = (system === 'darwin' || glob !== undefined) && !OTHER_PROCESSORS.test(name);
    return rightSystem && (processor?.test(name) || universal);
  });
  const ranks = fitting.map((name) => rank(name, processor).join(''));
  const [best] = ranks.toSorted();
  return fitting.filter((_, index) => ranks[index] === best);
}
