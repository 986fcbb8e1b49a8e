--!strict
local niwa = require("@niwa")

niwa.dock {
  autohide = true,
  tilesize = 48,
  minimize_effect = "scale",
  apps = {
    "/Applications/Firefox.app",
    "/Applications/Ghostty.app",
    "/Applications/Visual Studio Code.app",
  },
}
niwa.defaults("com.apple.dock", { ["show-recents"] = false, ["autohide-delay"] = 0.1 })

niwa.finder { default_view = "list", path_in_title = true }

niwa.defaults("NSGlobalDomain", {
  AppleShowAllExtensions = true,
  InitialKeyRepeat = 15,
  KeyRepeat = 2,
})

niwa.directory("~/Pictures/Screenshots")
niwa.defaults("com.apple.screencapture", {
  location = `{niwa.home}/Pictures/Screenshots`,
  ["disable-shadow"] = true,
})
