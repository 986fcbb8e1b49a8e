import type { Importer } from '@niwa/kind/importing';
import { clone } from './import-clone.ts';
import { clonesIn } from './import-tree.ts';

export default (): Importer => ({ commands: { git: clone }, dotfiles: clonesIn });
