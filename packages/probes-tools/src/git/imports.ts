import type { Importer } from '@niwa/kind/importing';
import { clone } from './import-clone.ts';

export default (): Importer => ({ commands: { git: clone } });
