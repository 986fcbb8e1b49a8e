import type { Importer } from '@niwa/kind/importing';
import { releasesIn } from './import-tree.ts';

export default (): Importer => ({ dotfiles: releasesIn });
