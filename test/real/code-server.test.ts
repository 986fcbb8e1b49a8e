import { expect, test } from 'vitest';
import { pack, useReal } from '../support/real-installers.ts';
import { hasTools } from '../support/real-tools.ts';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';

const FOLDER = '~/.local/share/code-server/extensions';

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
    // conda-forge's build would otherwise use a folder of its own.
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

    // Its own record is all that a plan needs.
    world.program('code-server', 'exit 1');
    world.config('niwa.vscode.extension("Acme.Member", { editor = "code-server" })');
    world.ok('plan');
  },
);
