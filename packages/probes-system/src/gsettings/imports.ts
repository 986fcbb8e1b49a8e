import { type Importer, notCarried, type Translator } from '@niwa/kind/importing';
import { formOf } from './call.ts';
import { parseVariant } from './gvariant.ts';

const gsettings: Translator = ({ args, asRoot }) => {
  const [verb, schema = '', name = '', text = ''] = args;
  if (verb !== 'set' || args.length !== 4) return undefined;
  if (asRoot) notCarried("it changes root's settings, and not yours");
  // gsettings takes whatever does not parse for a string, if the key wants one.
  const value =
    parseVariant(text) ??
    (/^\s*(['"[({<@]|(nothing|just|byte)\b)/.test(text)
      ? notCarried('its value is of a type that no line can say')
      : text);
  return [
    { topic: 'desktop', key: `gsettings ${schema} ${name}`, form: formOf(schema, name, value) },
  ];
};

export default (): Importer => ({ commands: { gsettings } });
