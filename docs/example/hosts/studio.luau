--!strict
local niwa = require("@niwa")

-- The Mac called "studio" has a large display, and room for a Dock that stays.
niwa.dock { autohide = false, tilesize = 64 }

niwa.brew.cask "monitorcontrol"
