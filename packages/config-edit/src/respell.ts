import type { Location, Machine } from '@niwa/model';
import { type EditedFile, editedFile, luauReader } from './edited-file.ts';
import { readLiteral } from './literals.ts';
import { quote } from './quote.ts';
import { argumentsOf, callsAt, loadParser, type Splice, spliced } from './syntax.ts';

export interface Respelling {
  readonly location: Location;
  /** The better spelling of a string in that call's first argument, if it has one. */
  better(text: string): string | undefined;
}

export interface Respelt {
  readonly location: Location;
  readonly from: string;
  readonly to: string;
}

/** Swaps single words in place, writing nothing. */
export async function respell(
  machine: Machine,
  respellings: readonly Respelling[],
): Promise<{ files: EditedFile[]; changes: Respelt[] }> {
  const [parse, read] = [await loadParser(), luauReader(machine)];
  const changes: Respelt[] = [];
  const files = [...new Set(respellings.map(({ location }) => location.file))].flatMap((file) => {
    const text = read(file) ?? '';
    const splices = new Map<number, Splice>();
    parse(text, (chunk) => {
      for (const { location, better } of respellings.filter(
        (each) => each.location.file === file,
      )) {
        const row = location.line - 1;
        const strings = callsAt(chunk, row)
          .filter((call) => call.startPosition.row === row)
          .flatMap((call) => argumentsOf(call)[0]?.descendantsOfType('string') ?? []);
        for (const node of strings) {
          const from = readLiteral(node);
          const to =
            typeof from === 'string' && !splices.has(node.startIndex) ? better(from) : undefined;
          if (typeof from !== 'string' || to === undefined || to === from) continue;
          splices.set(node.startIndex, {
            start: node.startIndex,
            end: node.endIndex,
            text: quote(to, node.text.startsWith("'") ? "'" : '"'),
          });
          changes.push({ location: { file, line: node.startPosition.row + 1 }, from, to });
        }
      }
    });
    return splices.size > 0 ? editedFile(machine, file, spliced(text, [...splices.values()])) : [];
  });
  return { files, changes };
}
