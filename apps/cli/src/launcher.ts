// What `niwa` really starts: it runs the bundle beside it from V8's cache of its compiled code.
// The cache is only ever a saving. One that is missing, stale or damaged is made anew.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

/** The build puts the bundle's hash here. V8 itself would accept the cache of any source of the same length. */
declare const BUNDLE_HASH: string;

const DIGEST_BYTES = 32;

const args = process.argv.slice(2);
const bundle = path.join(__dirname, 'main.cjs');
const { HOME = '', XDG_CACHE_HOME = '' } = process.env;
const base = XDG_CACHE_HOME.startsWith('/') ? XDG_CACHE_HOME : `${HOME}/.cache`;
const verb = args.find(
  (arg, at) =>
    /^[a-z][a-z-]{2,9}$/.test(arg) && !/^--(config|sandbox-dir)$/.test(args[at - 1] ?? ''),
);
/** A cache holds just the functions that its run called, so each verb has its own. */
const file = `${base}/niwa/code/${verb ?? 'dashboard'}`;

/** V8 does not check a cache's bytes, and would crash on damaged ones. */
function seal(code: Buffer): Buffer {
  return createHash('sha256')
    .update(`${BUNDLE_HASH} ${process.version} ${process.arch}`)
    .update(code)
    .digest();
}

function read(): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const code = bytes.subarray(DIGEST_BYTES);
    return seal(code).equals(bytes.subarray(0, DIGEST_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function write(code: Buffer): void {
  try {
    fs.mkdirSync(base, { recursive: true });
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    // If two runs write at once, the seal does not match, and a later run mends it.
    fs.writeFileSync(file, Buffer.concat([seal(code), code]));
  } catch {
    // A home folder that cannot be written only costs time.
  }
}

async function launch(): Promise<void> {
  const cachedData = read();
  const script = new vm.Script(fs.readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
  // Under sudo the cache would become root's, in the user's folder.
  const leavesNothing =
    !HOME.startsWith('/') ||
    process.env.SUDO_USER ||
    verb === 'uninstall' ||
    args.some((arg) => /^(--sandbox|--help|-h$)/.test(arg));
  if ((!cachedData || script.cachedDataRejected) && !leavesNothing) {
    // A run that failed has compiled little of what the next one needs.
    process.once('exit', (code) => code === 1 || write(script.createCachedData()));
  }
  await script.runInThisContext()(require, bundle, __dirname).main(args);
  // A plan leaves nothing under way, and Node would first collect its garbage, which is a twelfth of its time.
  const isAllWritten = (): boolean =>
    process.stdout.writableLength + process.stderr.writableLength === 0;
  if (args[0] === 'plan' && isAllWritten()) process.exit();
}

function watcherCanLeave(): boolean {
  if (args.slice(0, -1).join(' ') !== 'check --notify --config') return false;
  const { canLeave }: typeof import('./at-rest.ts') = require(`${__dirname}/at-rest.cjs`);
  return canLeave(args.at(-1) ?? '');
}

if (!watcherCanLeave()) void launch();
