import type { Importer } from '@niwa/kind/importing';
import { releasesIn } from '../release/import-tree.ts';
import { commands } from './import-commands.ts';
import { downloadsIn } from './import-tree.ts';

export default (): Importer => ({
  commands: commands(),
  dotfiles: (machine, tree) => [...downloadsIn(machine, tree), ...releasesIn(machine, tree)],
});
