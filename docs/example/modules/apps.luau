--!strict
local niwa = require("@niwa")

niwa.brew.cask { "firefox", "ghostty", "rectangle", "visual-studio-code", "font-jetbrains-mono" }

niwa.file("~/.config/ghostty/config", { source = "@self/files/ghostty" })

-- VS Code writes this file too, so niwa owns only the keys that are named here.
niwa.json("~/Library/Application Support/Code/User/settings.json", { ["editor.fontSize"] = 14 })

niwa.defaults("com.knollsoft.Rectangle", { launchOnLogin = true, gapSize = 8 })
