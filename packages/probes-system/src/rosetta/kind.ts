import { type KindDefinition, prerequisiteKind, runAll, type Surroundings } from '@niwa/kind';

const RUNTIME = '/Library/Apple/usr/libexec/oah/libRosettaRuntime';
const INSTALL_SECONDS = 30 * 60;

export default function rosetta({ machine }: Surroundings): KindDefinition {
  const args = ['--install-rosetta', '--agree-to-license'];
  return prerequisiteKind({
    name: 'rosetta',
    doc: "Rosetta, with which Apple silicon runs programs for Intel. Declaring it accepts Apple's licence.",
    title: 'Rosetta',
    platforms: ['darwin'],
    programs: [],
    needless: machine.arch === 'arm64' ? undefined : 'Apple silicon only',
    imports: () => import('./imports.ts'),
    isThere: () => !!machine.files.follow(machine.locate(RUNTIME)),
    install: ({ writer, signal }) =>
      runAll(writer, [
        { program: 'softwareupdate', args, seconds: INSTALL_SECONDS, asRoot: true, signal },
      ]),
  });
}
