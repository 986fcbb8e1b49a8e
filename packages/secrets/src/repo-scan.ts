import type { Machine } from '@niwa/model';
import type { Gate, Suspicion } from './gate.ts';

/** All that lies in the config repo and must not. */
export function scanRepo(machine: Machine, gate: Gate, folder = ''): Suspicion[] {
  const { files, paths } = machine;
  return files.list(`${paths.config}/${folder}`).flatMap(({ name, type }) => {
    const [file, path] = [folder + name, `${paths.config}/${folder}${name}`];
    if (name === '.git' || type === 'other') return [];
    if (type === 'directory') return scanRepo(machine, gate, `${file}/`);
    const content = type === 'link' ? files.readLink(path) : { copyOf: path };
    return gate.suspicions({ file, content });
  });
}
