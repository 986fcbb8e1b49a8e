import { Exit, recall, remember, say } from '../../../../test/stand-ins/state.ts';

const SCHEMA = 'org.gnome.desktop.interface';
const KEYS = { 'gtk-theme': ['s', "'Adwaita'"], 'cursor-size': ['i', '24'] };

function gsettings([verb, schema, name, text]) {
  if (verb === 'list-schemas') return say(SCHEMA);
  if (verb === 'list-relocatable-schemas') return;
  if (schema !== SCHEMA) throw new Exit(1, `No such schema “${schema}”`);
  const stored = process.env.GSETTINGS_BACKEND === 'memory' ? {} : recall('gsettings');
  const printed = (key) => (stored[key] ?? KEYS[key][1]).replaceAll('\n', '\\n');
  if (verb === 'list-recursively')
    return say(
      Object.keys(KEYS)
        .map((key) => `${SCHEMA} ${key} ${printed(key)}`)
        .join('\n'),
    );
  if (!KEYS[name]) throw new Exit(1, `No such key “${name}”`);
  if (verb === 'range') say(`type ${KEYS[name][0]}`);
  else if (verb === 'get') say(printed(name));
  else remember('gsettings', (all) => ({ ...all, [name]: verb === 'set' ? text : undefined }));
}

export default { '/usr/bin/gsettings': gsettings };
