import {
  type Finding,
  type Importer,
  notCarried,
  nth,
  type Origin,
  overridden,
} from '@niwa/kind/importing';
import { groupBy } from '@niwa/model';
import { SOURCES, settings } from './call.ts';

type Source = (typeof SOURCES)[number];

const FLAGS = new Map<string, readonly Source[]>([
  ['-a', SOURCES],
  ['-b', ['battery']],
  ['-c', ['charger']],
]);

interface Setting extends Origin {
  readonly source: Source;
  readonly name: string;
  readonly value: number;
}

/** A later command may change one source of a setting, so no line is made until the script has ended. */
export default function importer(): Importer {
  let said: Setting[] = [];
  return {
    macOnly: true,
    commands: {
      pmset({ args, origin }) {
        if (!args.some((arg) => /^\d+$/.test(arg)) || /^(repeat|schedule)$/.test(args[0] ?? ''))
          return undefined;
        let sources: readonly Source[] = SOURCES;
        const fresh: Setting[] = [];
        const strange: string[] = [];
        const words = args.values();
        for (const name of words) {
          if (name.startsWith('-')) {
            sources = FLAGS.get(name) ?? notCarried(`no line can say its option ${name}`);
            continue;
          }
          const digits = words.next().value ?? '';
          if (!/^\d+$/.test(digits)) notCarried(`${name} is not given a number`);
          const place = nth(origin, fresh.length);
          if (!Object.hasOwn(settings.shape, name)) strange.push(name);
          else
            fresh.push(
              ...sources.map((source) => ({ ...place, source, name, value: Number(digits) })),
            );
        }
        for (const setting of fresh) {
          const isSame = ({ source, name }: Setting): boolean =>
            source === setting.source && name === setting.name;
          said = [
            ...said.flatMap((old) => (isSame(old) ? overridden(old, origin.when) : old)),
            setting,
          ];
        }
        return strange.length > 0
          ? notCarried(`niwa.power has no setting ${strange.join(' or ')}`)
          : [];
      },
      systemsetup: ({ args: [verb = ''] }) =>
        /^-set((computer|display|harddisk)?sleep|wakeonnetworkaccess|restartpowerfailure)$/i.test(
          verb,
        )
          ? notCarried('it names no power source; say it with niwa.power')
          : undefined,
    },
    findings() {
      const lines = groupBy(said, ({ file, line, name, value, when }) =>
        JSON.stringify([file, line, name, value, when]),
      );
      return Array.from(lines.values()).flatMap(([first, second]): Finding[] => {
        if (!first) return [];
        const { source, name, value, ...origin } = first;
        const fields = { [second ? 'all' : source]: { [name]: value } };
        return [{ ...origin, topic: 'system', form: { call: 'power', args: [], fields } }];
      });
    },
  };
}
