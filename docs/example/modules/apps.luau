--!strict
local niwa = require("@niwa")

niwa.brew.cask { "firefox", "ghostty", "rectangle", "visual-studio-code", "font-jetbrains-mono" }

niwa.file("~/.config/ghostty/config", { source = "@self/files/ghostty" })

niwa.defaults("com.knollsoft.Rectangle", { launchOnLogin = true, gapSize = 8 })
