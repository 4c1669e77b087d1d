std = "lua54"
max_line_length = 100

-- A script is checked against what the annotations declare, and gets no more of Lua than it would
-- when it runs.
local fields = {}
for line in io.lines("examples/scripts/beam.d.lua") do
  fields[#fields + 1] = line:match("^function beam%.([%w_]+)") or line:match("^beam%.([%w_]+)")
end
files["examples"] = {
  read_globals = { beam = { fields = fields } },
  globals = { "update", "draw", "pilot" },
  not_globals = { "io", "os", "debug", "package", "dofile", "loadfile" },
}
files["games"] = files["examples"]
files["tests/games"] = files["examples"]

files["examples/scripts/beam.d.lua"] = { globals = { "beam" }, unused_args = false }
