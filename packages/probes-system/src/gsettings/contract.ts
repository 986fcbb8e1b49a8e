const line = (text) => `niwa.gsettings("org.gnome.desktop.interface", { ["gtk-theme"] = ${text} })`;
const store = (world, text) =>
  world.write(`${world.env.STAND_INS}/gsettings`, JSON.stringify({ 'gtk-theme': text }));

export default {
  identity: 'gsettings:org.gnome.desktop.interface:gtk-theme',
  line: line('"Yaru"'),
  prepare(world) {
    world.env.NIWA_PLATFORM = 'linux';
  },
  starts: { 'another theme': (world) => store(world, "'Breeze'") },
  see: (world) => world.memory('gsettings'),
  change(world) {
    store(world, "'By hand'");
    return 'By hand';
  },
  breakReading: (world) => world.program('/usr/bin/gsettings', 'exit 1'),
  odd: { line, read: (world) => world.memory('gsettings')['gtk-theme'].replace(/\\(.)/gs, '$1') },
  cannot: { remove: 'a key always has a value', rehearse: 'a sandbox is a Mac' },
};
