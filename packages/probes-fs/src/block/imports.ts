import type { Importer } from '@niwa/kind/importing';
import { appends } from './import-appends.ts';

export default (): Importer => ({ appended: appends() });
