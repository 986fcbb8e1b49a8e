import { Exit, put, readJson, say } from '../../../../test/stand-ins/state.ts';

/** `acme.pack` has one member. The gallery has any other id but `acme.nosuch`. */
const MANIFESTS = {
  'acme.pack': { extensionPack: ['acme.member'] },
};

const editor = (folder) => (args) => {
  const root = process.env.VSCODE_EXTENSIONS ?? `${process.env.HOME}/${folder}/extensions`;
  const record = readJson(`${root}/extensions.json`, []);
  const shelf = new Map(record.map((each) => [each.identifier.id, each]));
  if (args[0] === '--list-extensions') {
    for (const id of shelf.keys()) say(`${id.replace('acme', 'Acme')}@1.0.0`);
    return;
  }
  if (args[0] === '--locate-extension') return say(`${root}/${args[1]}-1.0.0`);
  const failed = [];
  for (const named of args.filter((_, at) => at % 2 === 1)) {
    const installs = args[0] === '--install-extension';
    if (installs ? named === 'acme.nosuch' : !shelf.has(named)) failed.push(named);
    for (const id of failed.includes(named)
      ? []
      : [named, ...(MANIFESTS[named]?.extensionPack ?? [])]) {
      if (!installs) shelf.delete(id);
      else if (!shelf.has(id)) {
        shelf.set(id, { identifier: { id }, version: '1.0.0', relativeLocation: `${id}-1.0.0` });
        // An uninstall leaves this folder for the editor's next start.
        put(`${root}/${id}-1.0.0/package.json`, JSON.stringify(MANIFESTS[id] ?? {}));
      }
    }
  }
  put(`${root}/extensions.json`, JSON.stringify([...shelf.values()]));
  if (failed.length > 0) throw new Exit(1, `Extension '${failed[0]}' not found.`);
};

export default { code: editor('.vscode'), cursor: editor('.cursor') };
