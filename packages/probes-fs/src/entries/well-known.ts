const atHome = (names: string): string[] => names.split(/\s+/).map((name) => `~/${name}`);

/** Files that people write themselves. Those that an app rewrites are offered as keys. */
export const WELL_KNOWN: Readonly<Record<string, readonly string[]>> = {
  shell:
    atHome(`.zshrc .zprofile .zshenv .bashrc .bash_profile .profile .aliases .inputrc .hushlogin
    .p10k.zsh .config/fish/config.fish .config/starship.toml .tmux.conf .config/tmux/tmux.conf
    .config/ghostty/config .config/alacritty/alacritty.toml .config/kitty/kitty.conf .wezterm.lua`),
  dev: atHome(`.gitconfig .gitignore_global .config/git/config .config/git/ignore .ssh/config
    .editorconfig .vimrc .config/nvim .config/helix/config.toml .config/zed/keymap.json`),
};
