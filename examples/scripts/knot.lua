-- A knot that turns in space, and every few seconds flows into a new one. It is a single closed
-- line, so even a scope that cannot blank its beam draws it cleanly.
--   beamcade show knot.lua --seed 7 --param speed=2

local TURN, POINTS, SECONDS_EACH = 2 * math.pi, 360, 8
local WINDINGS = { { 2, 5 }, { 2, 7 }, { 2, 9 }, { 3, 4 }, { 3, 5 }, { 3, 7 }, { 3, 8 }, { 4, 5 } }

-- A line that winds round a ring, and through its hole.
local function new_knot()
  local round, through = table.unpack(WINDINGS[math.random(#WINDINGS)])
  local thickness = 0.18 + 0.12 * math.random()
  local points = {}
  for i = 1, POINTS do
    local angle = i / POINTS * TURN
    local reach = 1 - thickness + thickness * math.cos(through * angle)
    points[i] = { reach * math.cos(round * angle), reach * math.sin(round * angle),
                  thickness * math.sin(through * angle) }
  end
  return points
end

local from, to = new_knot(), new_knot()
local age, spin = 0, 0

function update(dt)
  local step = dt * beam.param("speed", 1)
  age, spin = age + step, spin + step
  if age >= SECONDS_EACH then
    from, to, age = to, new_knot(), 0
  end
end

local function blend(i, share)
  local a, b = from[i], to[i]
  return a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share, a[3] + (b[3] - a[3]) * share
end

function draw()
  -- It rests for half of its time, and then eases into the next.
  local share = (1 - math.cos(math.max(0, 2 * age / SECONDS_EACH - 1) * math.pi)) / 2
  beam.scale(1.1)
  beam.rotate3(0.45 * math.sin(spin * 0.4), 1, 0, 0)
  beam.rotate3(0.45 * math.sin(spin * 0.27), 0, 1, 0)
  beam.rotate3(spin * 0.2, 0, 0, 1)
  local x0, y0, z0 = blend(POINTS, share)
  for i = 1, POINTS do
    local x1, y1, z1 = blend(i, share)
    local hue = (i - 1) // 15 * 15 / POINTS * TURN + spin
    beam.colour(0.7 + math.cos(hue), 0.7 + math.cos(hue - TURN / 3), 0.7 + math.cos(hue + TURN / 3))
    beam.line3(x0, y0, z0, x1, y1, z1)
    x0, y0, z0 = x1, y1, z1
  end
end
