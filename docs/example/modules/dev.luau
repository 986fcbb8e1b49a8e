--!strict
local niwa = require("@niwa")

niwa.directory("~/Developer")

niwa.file("~/.gitconfig", {
  template = "@self/files/gitconfig",
  values = { editor = "nvim", work = niwa.machine.tags.work == true },
})
niwa.file("~/.config/git/ignore", { content = ".DS_Store\n.direnv/\n*.swp\n" })
niwa.file("~/.ssh/config", { source = "@self/files/ssh_config", mode = "600" })

-- A link, not a copy: this is edited all day, and edits should land in the repo.
niwa.link("~/.config/nvim", { to = "@self/files/nvim" })
