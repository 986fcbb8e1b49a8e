// Commands that leave the machine as it is. Each pattern is for a command's first words.

const starting = (...patterns: string[]): ((line: string) => boolean) => {
  const expression = new RegExp(`^(${patterns.join('|')})( |$)`);
  return (line) => expression.test(line);
};

/** What niwa or the system does by itself. The comments above one go with it. */
export const isNeedless = starting(
  'killall|p?kill(?! -0)|sudo -[vkK]|activateSettings|fc-cache',
  'osascript -e (tell application "System (Preferences|Settings)" to quit|quit app "System (Preferences|Settings)")$',
);

/** What only talks, waits or sets the shell up. The comments above one are about whatever comes next. */
export const isAside = starting(
  'true|:|set|setopt|unsetopt|shopt|emulate|autoload|trap|rehash|hash -r|disown|alias',
  'clear|sleep|wait|tput|print|yes|afplay|say',
);

/** What only looks at the machine, and whose answer no config has. */
export const onlyLooks = starting(
  String.raw`[ef]?grep|head|tail|wc|cut|tr|sort|uniq|seq|diff|cmp|cat|jq|awk|sed(?!.* --?\w*i)`,
  'ls|stat|readlink|id|whoami|logname|date|uname|sw_vers|jobs|ps|pgrep|p?kill -0|sysctl(?!.*=)',
  String.raw`pkgutil --pkg\S*|(fdesetup|csrutil) status|scutil --get|dscl \S+ -read|pmset -g`,
  String.raw`systemsetup -get\w+|defaults( -currentHost)? read(-type)?|xcode-select (-p|--?print-path)`,
  String.raw`git (rev-parse|status|config( --global)?( --get)? [^\s-]\S*$)`,
  String.raw`brew (tap$|ls|info|outdated|--prefix|--cellar|--repo\w*|--cache|(cask|services) list)`,
  String.raw`(brew|mas|npm|pipx|uv tool) list|dpkg -[sl]|dpkg-query|\S+ (--version$|--list-extensions)`,
);
