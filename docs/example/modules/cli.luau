--!strict
local niwa = require("@niwa")

niwa.brew.formula {
  "bat",
  "fd",
  "fzf",
  "gh",
  "git-delta",
  "jq",
  "neovim",
  "ripgrep",
  "starship",
  "zoxide",
}

niwa.brew.tap("hashicorp/tap", { trusted = true })
niwa.brew.formula "hashicorp/tap/terraform"

-- Nice to have: if it does not install, the run goes on.
niwa.brew.formula { name = "hyperfine", optional = true }
