// Builds niwa when npm installs it from a git URL. Nothing is installed yet, so this is plain JavaScript.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** What npm passes down from `install -g`, and would send the build's own installs astray. */
const INHERITED = /^npm_config_(dry_run|force|global|location|prefix)$/i;

/**
 * npm 10 and 11 link their temporary clone into the global folder, unpack the package through that
 * link, and then delete the clone. A folder in the link's place keeps the package.
 * @param {string} installed
 */
function detachClone(installed) {
  const clone = process.cwd();
  const leadsHere = fs.existsSync(installed) && fs.realpathSync(installed) === clone;
  if (!leadsHere || !path.basename(clone).startsWith('git-clone')) return;
  fs.rmSync(installed);
  fs.mkdirSync(installed);
}

function build() {
  const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
  detachClone(`${process.env.npm_config_global_prefix}/lib/node_modules/${manifest.name}`);
  const own = Object.entries(process.env).filter(([name]) => !INHERITED.test(name));
  for (const command of ['install --frozen-lockfile --ignore-scripts', 'run build']) {
    execFileSync('npx', ['--yes', manifest.packageManager, ...command.split(' ')], {
      env: { ...Object.fromEntries(own), CI: '1' },
      stdio: ['ignore', process.stderr, process.stderr],
    });
  }
}

const isCheckout = process.env.npm_config_user_agent?.startsWith('pnpm/');
// npm runs this twice in its clone, and marks the first time.
const isFirstPass = '_PACOTE_NO_PREPARE_' in process.env;
if (!isCheckout && !isFirstPass) build();
