export default {
  identity: 'vscode.extension:acme.one',
  line: 'niwa.vscode.extension "Acme.One"',
  takeAway: (world) => world.write('~/.vscode/extensions/extensions.json', '[]'),
  breakReading: (world) => world.program('code', 'exit 1'),
  cannot: {
    change: 'an editor updates its extensions itself, so any version will do',
    odd: "an extension's id is only letters, digits and a few marks",
  },
};
