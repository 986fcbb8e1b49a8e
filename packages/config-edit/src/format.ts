import fs from 'node:fs';
import { NiwaError } from '@niwa/model';

/** Returns a function that formats one file with StyLua, keeping its BOM and its line ends. */
export async function loadFormatter(): Promise<(file: string, text: string) => string> {
  const stylua = await import('@johnnymorganz/stylua/web');
  stylua.initSync({
    module: fs.readFileSync(new URL('../dist/stylua_lib_bg.wasm', import.meta.url)),
  });

  return (file, text) => {
    const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
    // Each call uses its settings up.
    const settings = stylua.Config.new();
    settings.syntax = stylua.LuaVersion.Luau;
    settings.column_width = 100;
    settings.indent_type = stylua.IndentType.Spaces;
    settings.indent_width = 2;
    settings.call_parentheses = stylua.CallParenType.Input;
    settings.line_endings = /^[^\n]*\r\n/.test(text)
      ? stylua.LineEndings.Windows
      : stylua.LineEndings.Unix;
    try {
      return (
        bom +
        stylua.formatCode(
          text.slice(bom.length),
          settings,
          undefined,
          stylua.OutputVerification.Full,
        )
      );
    } catch (thrown) {
      const line = Number(/\((\d+):\d+/.exec(String(thrown))?.[1] ?? 1);
      throw new NiwaError('config', {
        message: `${file} cannot be formatted: ${String(thrown).replace(/\s+/g, ' ').slice(0, 200)}`,
        remedy: 'Run `niwa check` to find the mistake. Nothing was changed.',
        location: { file, line },
      });
    }
  };
}
