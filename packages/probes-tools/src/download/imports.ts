import type { Importer } from '@niwa/kind/importing';
import { commands } from './import-commands.ts';

export default (): Importer => ({ commands: commands() });
