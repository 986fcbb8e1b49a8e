// Gathers the stand-ins from the kinds' folders, and bundles them and the warm runner for plain Node.
import fs from 'node:fs';
import { build } from 'esbuild';

const inside = (folder) =>
  fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => `${folder}/${name}`) : [];
const found = inside('../packages')
  .flatMap((folder) => inside(`${folder}/src`))
  .map((folder) => `${folder}/stand-in.ts`)
  .filter((file) => fs.existsSync(file));

fs.mkdirSync('dist', { recursive: true });
fs.writeFileSync(
  'dist/kind-tools.ts',
  `${found.map((file, at) => `import tools${at} from '../${file}';\n`).join('')}
export default { ${found.map((_, at) => `...tools${at}`).join(', ')} };\n`,
);
await build({
  entryPoints: { 'stand-ins': 'stand-ins/main.ts', 'warm-runner': 'support/warm/main.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  logLevel: 'warning',
});
