// What the names at the top of a folder say of it.

/** Any repository may have these, so they say nothing. */
const OF_ANY_REPO =
  /^(\.(git(ignore|modules|attributes|hub)?|stow.*|DS_Store|editorconfig|vscode|(git)?keep)|(README|LICENSE|COPYING).*)$/i;
/** Only a home folder has these. */
const OF_A_HOME =
  /^(\.|dot-)(config|local|ssh|gnupg|(ba|z)shrc|z(shenv|profile)|(bash_)?profile|g?vimrc|vim|gitconfig|tmux\.conf|inputrc|emacs(\.d)?)$/;

export const isOfAnyRepo = (name: string): boolean => OF_ANY_REPO.test(name);
export const isOfAHome = (name: string): boolean => OF_A_HOME.test(name);

export const isDotfile = (name: string): boolean =>
  /^(\.|dot-|Library$)/.test(name) && !isOfAnyRepo(name);

/** Whether it would be no surprise at the top of a home folder. */
export const belongsAtHome = (name: string): boolean =>
  isDotfile(name) || /^(bin|Documents|Pictures|Applications)$/.test(name);
