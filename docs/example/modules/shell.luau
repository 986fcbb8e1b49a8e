--!strict
local niwa = require("@niwa")

niwa.file("~/.zshrc", { source = "@self/files/zshrc" })
niwa.file("~/.config/starship.toml", { source = "@self/files/starship.toml" })
niwa.file("~/.hushlogin", { content = "" })

-- The prefix differs between Apple silicon, Intel and Linux, so this one is computed.
niwa.file("~/.zprofile", {
  content = `[ -x {niwa.brew.prefix}/bin/brew ] && eval "$({niwa.brew.prefix}/bin/brew shellenv)"\n`,
})

-- Every script in the folder, each with its execute bit.
niwa.file("~/.local/bin", { source = "@self/files/bin" })
