import { pathToFileURL } from 'node:url';
import { ensureFolder, removeTree } from '@niwa/files';
import type { KindDefinition, Surroundings } from '@niwa/kind';
import type { Machine, Tools } from '@niwa/model';
import { askEach, type Order, type Run, type Tool } from '../language/installer.ts';
import { languageTool } from '../language/language-tool.ts';
import { withScratch } from '../programs/scratch.ts';
import { PYTHON_PACKAGES, requirement } from '../python/environments.ts';
import { asideOf, binOf, listApps, RECEIPT, venvsOf } from './metadata.ts';

/** `install --force` deletes the whole environment if it fails. An upgrade that is held to one version does not. */
function move(
  machine: Machine,
  { name, version }: Order<Tool>,
  run: Run,
  { writer }: Tools,
): Promise<string> {
  return withScratch(machine, writer, `${machine.paths.cache}/constraint`, (folder) => {
    const file = `${folder}/version.txt`;
    writer.files.create(file, version ? `${name}==${version}\n` : '', 0o600);
    // The variable is split at spaces, which a URL has none of.
    const files = [machine.variable('PIP_CONSTRAINT') ?? [], pathToFileURL(file).href].flat();
    return run(['upgrade', '--', name], { PIP_CONSTRAINT: files.join(' ') });
  });
}

async function install(order: Order<Tool>, run: Run): Promise<void> {
  const { beside = [], flags = [] } = order.recipe;
  await run(['install', ...flags, '--', requirement(order)]);
  if (beside.length > 0) await run(['inject', '--', order.name, ...beside]);
}

/** Puts back the environment that a repair has set aside, in place of whatever that has built. */
function takeBack(machine: Machine, name: string, { writer: { files } }: Tools): void {
  const [folder, aside] = [`${venvsOf(machine)}/${name}`, `${asideOf(machine)}/${name}`];
  removeTree(machine.files, files, folder);
  if (machine.files.stat(aside)) files.rename(aside, folder);
  files.removeDirectory(asideOf(machine));
}

function recoverFromKill(machine: Machine, name: string, tools: Tools): void {
  if (machine.files.stat(`${asideOf(machine)}/${name}/${RECEIPT}`)) takeBack(machine, name, tools);
}

/** `pipx reinstall` uninstalls first, so a failure would lose the record of what was injected. */
async function reinstall(
  machine: Machine,
  order: Order<Tool>,
  run: Run,
  tools: Tools,
): Promise<void> {
  const { name, installed } = order;
  const { files } = tools.writer;
  const [folder, aside] = [`${venvsOf(machine)}/${name}`, `${asideOf(machine)}/${name}`];
  recoverFromKill(machine, name, tools);
  removeTree(machine.files, files, aside);
  ensureFolder(machine.files, files, asideOf(machine), 0o700);
  if (machine.files.stat(folder)) files.rename(folder, aside);
  try {
    await install(order, run);
  } catch (error) {
    takeBack(machine, name, tools);
    throw error;
  }
  // The receipt goes first, so that an environment which is half removed is never taken back.
  files.remove(`${aside}/${RECEIPT}`);
  removeTree(machine.files, files, aside);
  files.removeDirectory(asideOf(machine));
  if (installed?.held) await run(['pin', '--', name]);
}

export default function pipxApps({ machine }: Surroundings): KindDefinition {
  return languageTool(machine, {
    ...PYTHON_PACKAGES,
    name: 'pipx.app',
    doc: 'Python tools, as `pipx install` installs them, in the same shapes.',
    program: 'pipx',
    imports: () => import('./imports.ts'),
    bin: () => binOf(machine),
    list: async () => listApps(machine),
    environment: (name) => ({ folder: `${venvsOf(machine)}/${name}`, receipt: RECEIPT }),
    install(order, run, tools) {
      if (order.afresh) return reinstall(machine, order, run, tools);
      return order.installed ? move(machine, order, run, tools) : install(order, run);
    },
    uninstall(name, run, tools) {
      recoverFromKill(machine, name, tools);
      return run(['uninstall', '--', name]);
    },
    // `pip list --outdated` takes an index that it cannot reach for one with nothing newer.
    latest: (apps, ask) =>
      askEach(apps, /^\S+ \((\S+)\)$/m, (name) => ask(['runpip', name, 'index', 'versions', name])),
  });
}
