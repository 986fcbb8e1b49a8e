--!strict
local niwa = require("@niwa")

require("@self/modules/shell")
require("@self/modules/dev")

-- A Linux box without Homebrew gets the dotfiles and nothing from this module.
if niwa.machine.platform == "darwin" or niwa.command("brew") then
  require("@self/modules/cli")
end

-- Apps come before the desktop, because the Dock only takes apps that are installed.
require("@self/modules/apps")
require("@self/modules/desktop")

-- Last, hosts/<this machine's name>.luau, which may override anything above.
niwa.host()
