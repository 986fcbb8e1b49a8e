import type { Importer } from '@niwa/kind/importing';
import { commands } from './import-commands.ts';
import { downloadsIn } from './import-tree.ts';

export default (): Importer => ({
  commands: commands(),
  dotfiles: downloadsIn,
});
