import type { Machine } from '@niwa/model';

/**
 * The packages that this user has named to apt, as far back as its logs go. apt's own mark of what
 * was asked for will not do, as an installer puts that on the whole base system.
 */
export async function askedFor({ files, facts, locate }: Machine): Promise<Set<string>> {
  const folder = locate('/var/log/apt');
  const asked = new Set<string>();
  for (const { name } of files.list(folder).filter((each) => each.name.startsWith('history.log'))) {
    const stored = files.read(`${folder}/${name}`);
    const bytes = name.endsWith('.gz') ? (await import('node:zlib')).gunzipSync(stored) : stored;
    for (const run of new TextDecoder().decode(bytes).split('\n\n')) {
      const field = (label: string): string =>
        new RegExp(`^${label}: (.*)`, 'm').exec(run)?.[1] ?? '';
      // It names whoever called sudo.
      if ((field('Requested-By').split(' ')[0] || 'root') !== facts.user()) continue;
      const installed = field('Install').match(/\S+(?= \()/g) ?? [];
      const names = installed.flatMap((each) => [each, each.split(':')[0]]);
      for (const word of field('Commandline').split(' ')) {
        // A word may go on to give a version or a release.
        const [named = ''] = word.split(/[=/]/);
        if (names.includes(named)) asked.add(named);
      }
    }
  }
  return asked;
}
