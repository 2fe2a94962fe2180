rockspec_format = "3.0"
package = "twinpath"
version = "dev-1"
-- Installed from a checkout, with `luarocks make`.
source = { url = "file://." }
description = {
  summary = "Heat maps, paths and line of sight on grids, checked against a Python twin",
  license = "MIT",
}
dependencies = { "lua >= 5.1" }
build = { type = "none", install = { lua = { twinpath = "lua/dist/twinpath.lua" } } }
