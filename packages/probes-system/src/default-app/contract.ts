export default {
  identity: 'default_app:.md',
  line: 'niwa.default_app { [".MD"] = "dev.zed.Zed" }',
  change(world) {
    const handlers = { 'net.daringfireball.markdown': 'org.vim.macvim' };
    world.write(`${world.env.STAND_INS}/handlers`, JSON.stringify(handlers));
    return 'org.vim.macvim';
  },
  breakReading: (world) => world.program('osascript', 'echo "[]"'),
  cannot: { remove: 'macOS cannot go back to no app', odd: 'a bundle id has no odd characters' },
};
