-- The mountains, the sky and the ground. They are drawn in 3D, so that nearer things hide them.

local maths = require("maths")

local horizon = {}

local FAR_M = 1000
local PEAKS = 14 -- all the way round, each with a valley after it
local STARS = 260
local MOONS = { { bearing = 0.62, rise = 0.26, size = 0.055 },
                { bearing = 3.9, rise = 0.2, size = 0.03 } }
local GRID_M, GRID_REACH = 11.5, 8 -- the second in squares

-- Adds a point of the sky to a list. `rise` is its height over its distance.
local function add_point(points, bearing, rise)
  local point = { -FAR_M * math.sin(bearing), FAR_M * rise, -FAR_M * math.cos(bearing) }
  return table.move(point, 1, 3, #points + 1, points)
end

local level, skyline, ridges = {}, {}, {}
for corner = 0, 2 * PEAKS do
  local key, is_peak = corner % (2 * PEAKS), corner % 2 == 1
  local bearing = math.pi * (corner + 0.7 * maths.scatter(key)) / PEAKS
  local rise = maths.mix(0.02, 0.05, maths.scatter(key + 0.5)) * (is_peak and 3 or 1)
  add_point(level, bearing, 0)
  add_point(skyline, bearing, rise)
  if is_peak then
    local lean = maths.mix(-0.05, 0.05, maths.scatter(key + 0.2))
    local ridge = add_point({}, bearing, rise)
    add_point(ridge, bearing + lean, 0.6 * rise)
    add_point(ridge, bearing - 0.4 * lean, 0.4 * rise)
    ridges[#ridges + 1] = add_point(ridge, bearing + 1.5 * lean, 0)
  end
end

local crescents = {}
for i, moon in ipairs(MOONS) do
  crescents[i] = {}
  for step = 0, 32 do
    local angle = 2 * math.pi * step / 32
    local across = math.sin(angle) * (step > 16 and -0.45 or 1)
    local up = math.cos(angle)
    add_point(crescents[i], moon.bearing + moon.size * (across + 0.3 * up) / 1.04,
      moon.rise + moon.size * (up - 0.3 * across) / 1.04)
  end
end

local stars = {}
for i = 1, STARS do
  local bearing, rise = 2 * math.pi * maths.scatter(i), maths.mix(0.16, 0.5, maths.scatter(i + 0.3))
  stars[i] = add_point({}, bearing, rise)
end

local function draw_sky()
  beam.colour(0.16, 0.1, 0.3)
  for _, ridge in ipairs(ridges) do
    beam.path3(ridge)
  end
  beam.colour(0.7, 0.65, 0.45)
  for _, crescent in ipairs(crescents) do
    beam.path3(crescent)
  end
  for i, star in ipairs(stars) do
    beam.colour(i % 6 == 0 and 0.2 or 0.04)
    beam.dot3(table.unpack(star))
  end
end

-- A grid that fades with distance, to show how the tank is moving.
local function draw_ground(player)
  local column, row = player.x // GRID_M, player.z // GRID_M
  for x = (column - GRID_REACH) * GRID_M, (column + GRID_REACH) * GRID_M, GRID_M do
    for z = (row - GRID_REACH) * GRID_M, (row + GRID_REACH) * GRID_M, GRID_M do
      local glow = 1 - maths.distance(player, { x = x, z = z }) / (GRID_REACH * GRID_M)
      if glow > 0.1 then
        beam.colour(0.01 * glow, 0.06 * glow, 0.12 * glow)
        beam.path3({ x + GRID_M, 0, z, x, 0, z, x, 0, z + GRID_M })
      end
    end
  end
end

function horizon.draw(player)
  local detail = beam.detail()
  beam.push()
  beam.translate3(player.x, 0, player.z)
  beam.colour(0.45, 0.3, 0.85)
  beam.path3(skyline)
  if detail ~= "lean" then beam.path3(level) end
  if detail == "rich" then draw_sky() end
  beam.pop()
  if detail == "rich" then draw_ground(player) end
end

return horizon
