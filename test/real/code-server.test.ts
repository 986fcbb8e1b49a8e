import { expect, test } from 'vitest';
import { pack, useReal } from '../support/real-installers.ts';
import { hasTools } from '../support/real-tools.ts';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';

const FOLDER = '~/elsewhere';

/** Serves an extension as a gallery does, and returns its entry there. */
function publish(world, upstream, name, more = {}) {
  const manifest = JSON.stringify({
    publisher: 'Acme',
    name,
    version: '1.0.0',
    engines: { vscode: '*' },
    ...more,
  });
  const [url, folder] = [`${upstream.url}/${name}`, `${upstream.root}/${name}`];
  const [VSIX, MANIFEST] = ['Services.VSIXPackage', 'Code.Manifest'].map(
    (type) => `Microsoft.VisualStudio.${type}`,
  );
  pack(world, `${folder}/${VSIX}`, { 'extension/package.json': manifest });
  world.write(`${folder}/${MANIFEST}`, manifest);
  const files = [VSIX, MANIFEST].map((assetType) => ({ assetType, source: `${url}/${assetType}` }));
  const entry = {
    extensionId: name,
    extensionName: name,
    publisher: { publisherName: 'Acme' },
    flags: '',
    versions: [{ version: '1.0.0', assetUri: url, fallbackAssetUri: url, files }],
  };
  upstream.put(`vscode/acme/${name}/latest`, JSON.stringify(entry));
  return entry;
}

test.runIf(hasTools('code-server', 'zip'))(
  "the real code-server installs from a gallery, and a pack's member outlives the pack",
  async () => {
    const upstream = await Upstream.start();
    const world = new World({ platform: 'linux' });
    useReal(world, 'code-server', { args: `--extensions-dir '${world.path(FOLDER)}'` });
    world.env.EXTENSIONS_GALLERY = JSON.stringify({ serviceUrl: upstream.url });
    const extensions = [
      publish(world, upstream, 'member'),
      publish(world, upstream, 'pack', { extensionPack: ['acme.member'] }),
    ];
    upstream.put(
      'extensionquery',
      JSON.stringify({ results: [{ extensions, resultMetadata: [] }] }),
    );
    const installed = () =>
      JSON.parse(world.read(`${FOLDER}/extensions.json`))
        .map(({ identifier }) => identifier.id.toLowerCase())
        .sort();

    world.config('niwa.vscode.extension("acme.pack", { editor = "code-server" })');
    world.apply();
    expect(installed()).toEqual(['acme.member', 'acme.pack']);
    world.undo();
    expect(installed()).toEqual(['acme.member']);

    world.config('niwa.vscode.extension("Acme.Member", { editor = "code-server" })');
    world.ok('plan');
    world.remove(`${FOLDER}/acme.member-1.0.0`);
    expect(world.niwa('plan').code).toBe(2);
    world.apply();
    expect(world.has(`${FOLDER}/acme.member-1.0.0/package.json`)).toBe(true);

    // Only its record says that one came from a file, and only the editor knows where that is.
    const record = world.read(`${FOLDER}/extensions.json`);
    world.write(`${FOLDER}/extensions.json`, record.replaceAll('"gallery"', '"vsix"'));
    world.config();
    expect(world.proposals()).toEqual([]);
  },
);
