import fs from 'node:fs';
import { formatPlist, parsePlist } from '@niwa/plist';
import { Exit, faults, requireRoot, streams } from '../../../../test/stand-ins/state.ts';
import { Preferences } from './stand-in-store.ts';

const usage = () => new Exit(255, "Command line interface to a user's defaults.");

/** Text that is not XML is taken as a string, so an unflagged 48 is "48". */
function parseValue(text) {
  if (!text.startsWith('<')) return text;
  try {
    return parsePlist(text);
  } catch {
    throw new Exit(1, `Could not parse: ${text}.  Try single-quoting it.`);
  }
}

function defaults(args) {
  const perHost = args[0] === '-currentHost';
  const [verb, name, ...rest] = args.slice(perHost ? 1 : 0);
  if (!name) throw usage();
  const domain = perHost ? `ByHost/${name}` : name;
  const { savesLate, denied = [], readOnly = [] } = faults();
  const preferences = new Preferences(process.env);
  const values = preferences.read(domain);
  const store = (next) => {
    if (domain.startsWith('/Library')) requireRoot('defaults');
    if ([...denied, ...readOnly].includes(domain)) {
      throw new Exit(1, `Could not write domain ${domain}; exiting`);
    }
    preferences.write(domain, next, !savesLate);
  };

  switch (`${verb} ${rest.length}`) {
    case 'export 1':
      if (rest[0] !== '-') return;
      if (denied.includes(domain)) throw new Exit(1, `Could not read domain ${domain}`);
      streams.stdout(formatPlist(values));
      return;
    case 'write 2':
      return store({ ...values, [rest[0]]: parseValue(rest[1]) });
    case 'write 3':
      if (rest[1] !== '-int') throw usage();
      return store({ ...values, [rest[0]]: Number.parseInt(rest[2], 10) });
    case 'write 1':
      return store(parseValue(rest[0]));
    case 'import 1':
      return store({ ...values, ...parseValue(fs.readFileSync(0, 'utf8')) });
    case 'delete 1':
      if (!Object.hasOwn(values, rest[0])) {
        throw new Exit(1, `Domain (${domain}) not found.\nDefaults have not been changed.`);
      }
      return store(Object.fromEntries(Object.entries(values).filter(([key]) => key !== rest[0])));
    case 'delete 0':
      return store({});
    default:
      throw usage();
  }
}

export default { defaults };
